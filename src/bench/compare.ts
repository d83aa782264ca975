import { Abort } from "../async/abort.js";
import { nextTask } from "../async/turns.js";
import { checkCallback, checkNames, checkOption, checkSignal, meltSettings } from "../base/options.js";
import type { GridLike, MeltResult } from "../base/types.js";
import { melt } from "../core/melt.js";
import { meltBaseline } from "./baseline.js";
import { enterRival, type Rival } from "./rival.js";
import { inTurn, intervalOf, LEAST_ROUNDS, median, samplerOf, type Timing } from "./timing.js";

/** The options of `compareThroughput`. `Form` is the type of the grid, which a rival is given. */
export interface CompareOptions<Form = GridLike> {
  /** Sides on outside air that melt a cell: 2 (the default) or 1. */
  sides?: 1 | 2 | undefined;
  /** About how long to time each solver, in ms: 500 by default. */
  time?: number | undefined;
  /** Whether every solver, a rival included, must also give each cell's melt hour. */
  times?: boolean | undefined;
  /** A solver of your own, to be checked and then timed beside the kernel and the baseline. */
  rival?: Rival<Form> | undefined;
  /** Stops the comparison between rounds, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called before each solver's round, with the share of the rounds that is done, from 0 to 1. */
  onRound?: ((share: number) => void) | undefined;
}

/** What `compareThroughput` measured, and on what. */
export interface Comparison {
  width: number;
  height: number;
  sides: 1 | 2;
  times: boolean;
  cells: number;
  hours: number;
  kernel: Timing;
  baseline: Timing;
  /** The baseline's time over the kernel's. */
  speedup: number;
  /** A 95% interval for `speedup`. */
  speedupRange: [low: number, high: number];
  /** With a rival: its timing, and its time over the kernel's. */
  rival?: Timing & Pick<Comparison, "speedup" | "speedupRange">;
}

export type Gain = Pick<Comparison, "speedup" | "speedupRange">;

function agree(a: MeltResult, b: MeltResult): boolean {
  return a.melted.join() === b.melted.join() && (a.times?.every((hour, i) => hour === b.times?.[i]) ?? true);
}

function timingOf(samples: number[], cells: number): Timing {
  const medianMs = median(samples);
  return { medianMs, cellsPerSecond: (cells * 1000) / medianMs, samples: samples.length };
}

function gainOf(kernel: number[], other: number[]): Gain {
  const speedup = median(other) / median(kernel);
  // The interval is of each round's own ratio, whose median can differ a little from that of the medians.
  const [low, high] = intervalOf(other.map((ms, round) => ms / kernel[round]));
  return { speedup, speedupRange: [Math.min(low, speedup), Math.max(high, speedup)] };
}

/** Times `melt` against `meltBaseline` and a rival of your own, once all three are seen to agree. */
export function compareThroughput<Form extends GridLike>(
  grid: Form,
  options: CompareOptions<Form> & { rival: Rival<Form> },
): Promise<Required<Comparison>>;
/**
 * Times `melt`, marshalling included, against `meltBaseline`, once they are seen to agree. It blocks its thread.
 * @throws Rejects with a `CheeseError` if the grid, an option or a rival's answer is wrong.
 * An abort rejects with the signal's reason.
 * @example
 * const grid = generateGrid("solid", { width: 12, height: 12 });
 * const { hours, speedup } = await compareThroughput(grid, { time: 50 });
 * console.log(hours, speedup > 0); // 9 true
 */
export function compareThroughput<Form extends GridLike>(
  grid: Form,
  options?: CompareOptions<Form>,
): Promise<Comparison>;
export async function compareThroughput(grid: GridLike, options: CompareOptions = {}): Promise<Comparison> {
  checkNames(options, ["sides", "time", "times", "rival", "signal", "onRound"]);
  const { sides, times } = meltSettings(options, ["time", "rival", "signal", "onRound"]);
  const { time = 500, signal, onRound } = options;
  checkOption(Number.isFinite(time) && time >= 0, "time", "a number of milliseconds from 0 up", time);
  checkCallback("rival", options.rival);
  checkCallback("onRound", onRound);
  checkSignal(signal);
  signal?.throwIfAborted();

  const [kernelCall, baselineCall] = [melt, meltBaseline].map((solve) => () => solve(grid, { sides, times }));
  const expected = baselineCall();
  if (!agree(kernelCall(), expected)) {
    throw new Error("the kernel and the baseline disagree on this grid, so they were not timed");
  }
  const { width, height, hours } = expected;
  const abort = new Abort(signal);
  const entered = options.rival && (await enterRival(options.rival, grid, expected, abort));
  const samplers = [await samplerOf(kernelCall), await samplerOf(baselineCall), ...(entered ? [entered.sampler] : [])];
  const [kernel, baseline, rival] = await inTurn(samplers, LEAST_ROUNDS, samplers.length * time, async (share) => {
    // Unless the event loop runs, no abort can arrive.
    await abort.wait(Promise.all([onRound?.(share), signal && nextTask()]));
  });
  entered?.checkAfter();

  const cells = width * height;
  return {
    width,
    height,
    sides,
    times,
    cells,
    hours,
    kernel: timingOf(kernel, cells),
    baseline: timingOf(baseline, cells),
    ...gainOf(kernel, baseline),
    ...(rival && { rival: { ...timingOf(rival, cells), ...gainOf(kernel, rival) } }),
  };
}
