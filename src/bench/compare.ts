import { Abort } from "../async/abort.js";
import { nextTask } from "../async/turns.js";
import { checkCallback, checkNames, checkOption, checkSignal, meltSettings } from "../base/options.js";
import type { GridLike, MeltResult } from "../base/types.js";
import { melt } from "../core/melt.js";
import { meltBaseline } from "./baseline.js";
import { inTurn, intervalOf, LEAST_ROUNDS, median, samplerOf, type Timing } from "./timing.js";

export interface CompareOptions {
  sides?: 1 | 2 | undefined;
  /** About how long to time each of the two, in ms: 500 by default. */
  time?: number | undefined;
  /** Whether both must also give each cell's melt hour. */
  times?: boolean | undefined;
  signal?: AbortSignal | undefined;
  /** Called before each solver's round, with the share of the rounds that is done, from 0 to 1. */
  onRound?: ((share: number) => void) | undefined;
}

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
  /** A 95% interval for that. */
  speedupRange: [low: number, high: number];
}

function agree(a: MeltResult, b: MeltResult): boolean {
  return a.melted.join() === b.melted.join() && (a.times?.every((hour, i) => hour === b.times?.[i]) ?? true);
}

/** Times `melt`, marshalling included, against `meltBaseline`, once they are seen to agree. */
export async function compareThroughput(grid: GridLike, options: CompareOptions = {}): Promise<Comparison> {
  checkNames(options, ["sides", "time", "times", "signal", "onRound"]);
  const { sides, times } = meltSettings(options, ["time", "signal", "onRound"]);
  const { time = 500, signal, onRound } = options;
  checkOption(Number.isFinite(time) && time >= 0, "time", "a number of milliseconds from 0 up", time);
  checkCallback("onRound", onRound);
  checkSignal(signal);
  signal?.throwIfAborted();

  const [kernelCall, baselineCall] = [melt, meltBaseline].map((solve) => () => solve(grid, { sides, times }));
  const expected = baselineCall();
  if (!agree(kernelCall(), expected)) {
    throw new Error("the kernel and the baseline disagree on this grid, so they were not timed");
  }
  const { width, height, hours } = expected;
  const cells = width * height;
  const samplers = [await samplerOf(kernelCall), await samplerOf(baselineCall)];
  const abort = new Abort(signal);
  const rounds = await inTurn(samplers, LEAST_ROUNDS, 2 * time, async (share) => {
    // Unless the event loop runs, no abort can arrive.
    await abort.wait(Promise.all([onRound?.(share), signal && nextTask()]));
  });
  const [kernel, baseline] = rounds.map((samples): Timing => {
    const medianMs = median(samples);
    return { medianMs, cellsPerSecond: (cells * 1000) / medianMs, samples: samples.length };
  });
  const speedup = baseline.medianMs / kernel.medianMs;
  // The interval is of each round's own ratio, whose median can differ a little from that of the medians.
  const [low, high] = intervalOf(rounds[1].map((ms, round) => ms / rounds[0][round]));
  const speedupRange: [number, number] = [Math.min(low, speedup), Math.max(high, speedup)];
  return { width, height, sides, times, cells, hours, kernel, baseline, speedup, speedupRange };
}
