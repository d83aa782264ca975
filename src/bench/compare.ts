import { checkNames, checkOption } from "../base/options.js";
import type { GridLike } from "../base/types.js";
import { melt } from "../core/melt.js";
import { meltBaseline } from "./baseline.js";
import { type Timing, timeCalls } from "./timing.js";

export interface CompareOptions {
  sides?: 1 | 2;
  /** How long to time each of the two, in ms: 500 by default. */
  time?: number;
}

export interface Comparison {
  cells: number;
  hours: number;
  kernel: Timing;
  baseline: Timing;
  /** The baseline's time over the kernel's. */
  speedup: number;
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
  const kernel = await timeCalls(() => melt(grid, { sides }), cells, time);
  const baseline = await timeCalls(() => meltBaseline(grid, { sides }), cells, time);
  return { cells, hours, kernel, baseline, speedup: baseline.medianMs / kernel.medianMs };
}
