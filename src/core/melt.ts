import { PER_CELL_OUTPUT } from "../base/limits.js";
import { meltSettings, type Settings } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { Grid, GridLike, MeltOptions, MeltResult, TimedMeltResult, Warning } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { type Kernel, withKernel } from "./kernel.js";

/** Melts the rows that the kernel holds. */
export function* solve(kernel: Kernel, { sides, times }: Settings, warnings: Warning[]): Steps<MeltResult> {
  yield* kernel.run(sides, times);
  const melted = kernel.melted();
  const result: MeltResult = { width: kernel.width, height: kernel.height, hours: melted.length, melted, warnings };
  if (times) result.times = yield* kernel.times();
  return result;
}

/** Melts a grid in memory, and says how long that takes. */
export function melt(grid: GridLike, options: MeltOptions & { times: true }): TimedMeltResult;
export function melt(grid: GridLike, options?: MeltOptions): MeltResult;
export function melt(grid: GridLike, options: MeltOptions = {}): MeltResult {
  const settings = meltSettings(options);
  return withKernel(settings.limit, (kernel) => {
    finish(readGrid(grid, kernel));
    return finish(solve(kernel, settings, []));
  });
}

/** The flood fill alone: 1 marks the air that is joined to the grid's edge. */
export function outsideAir(grid: GridLike): Grid {
  return withKernel(PER_CELL_OUTPUT, (kernel) => {
    finish(readGrid(grid, kernel));
    finish(kernel.run(0, false));
    return { width: kernel.width, height: kernel.height, data: finish(kernel.outside()) };
  });
}
