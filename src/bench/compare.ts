import { checkNames, checkOption } from "../base/options.js";
import type { GridLike } from "../base/types.js";
import { melt } from "../core/melt.js";
import { meltBaseline } from "./baseline.js";
import { inTurn, intervalOf, LEAST_ROUNDS, median, samplerOf, type Timing } from "./timing.js";

export interface CompareOptions {
  sides?: 1 | 2 | undefined;
  /** About how long to time each of the two, in ms: 500 by default. */
  time?: number | undefined;
}

export interface Comparison {
  cells: number;
  hours: number;
  kernel: Timing;
  baseline: Timing;
  /** The baseline's time over the kernel's. */
  speedup: number;
  /** A 95% interval for that. */
  speedupRange: [low: number, high: number];
}

/** Times `melt`, marshalling included, against `meltBaseline`, once they are seen to agree. */
export async function compareThroughput(grid: GridLike, options: CompareOptions = {}): Promise<Comparison> {
  checkNames(options, ["sides", "time"]);
  const { sides, time = 500 } = options;
  checkOption(Number.isFinite(time) && time >= 0, "time", "a number of milliseconds from 0 up", time);
  const { width, height, hours, melted } = meltBaseline(grid, { sides });
  if (melt(grid, { sides }).melted.join() !== melted.join()) {
    throw new Error("the kernel and the baseline disagree on this grid, so they were not timed");
  }
  const cells = width * height;
  const samplers = [await samplerOf(() => melt(grid, { sides })), await samplerOf(() => meltBaseline(grid, { sides }))];
  const times = await inTurn(samplers, LEAST_ROUNDS, 2 * time);
  const [kernel, baseline] = times.map((samples): Timing => {
    const medianMs = median(samples);
    return { medianMs, cellsPerSecond: (cells * 1000) / medianMs, samples: samples.length };
  });
  const speedup = baseline.medianMs / kernel.medianMs;
  // The interval is of each round's own ratio, whose median can differ a little from that of the medians.
  const [low, high] = intervalOf(times[1].map((ms, round) => ms / times[0][round]));
  return { cells, hours, kernel, baseline, speedup, speedupRange: [Math.min(low, speedup), Math.max(high, speedup)] };
}
