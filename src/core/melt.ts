import { MAX_HOURS } from "../base/limits.js";
import { meltSettings, type Settings } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { GridLike, GridOptions, MeltResult, Only, ResultOf, Warning } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { type Kernel, TILE_SIDE, withKernel } from "./kernel.js";

/** Melts the rows that the kernel holds. */
export function* solve(
  kernel: Kernel,
  { sides, times, overview, until }: Settings,
  warnings: Warning[],
): Steps<MeltResult> {
  kernel.start(sides, times, overview);
  yield* kernel.run(until ?? MAX_HOURS, false);
  const { width, height } = kernel;
  const melted = kernel.melted();
  const hours = melted.length;
  const result: MeltResult = { width, height, hours, melted, warnings };
  if (times) result.times = yield* kernel.times();
  if (overview) {
    const [across, down] = [Math.ceil(width / TILE_SIDE), Math.ceil(height / TILE_SIDE)];
    result.overview = { width: across, height: down, hours, times: yield* kernel.overview(across, down) };
  }
  if (until !== undefined) result.left = yield* kernel.left();
  return result;
}

/** Melts the rows that `read` sends, with no pause. */
export function solveNow(settings: Settings, read: (kernel: Kernel) => Steps<Warning[]>): MeltResult {
  return withKernel(settings.limit, (kernel) => finish(solve(kernel, settings, finish(read(kernel)))));
}

/**
 * Melts a grid in memory, and says how many hours that takes.
 * @throws `CheeseError` if the grid is malformed or too large, or an option is wrong.
 * @example
 * const { hours, melted } = melt(["111", "101", "111"]);
 * console.log(hours, melted.join()); // 2 4,4
 */
export function melt<const Given = object>(grid: GridLike, options = {} as Only<Given, GridOptions>): ResultOf<Given> {
  return solveNow(meltSettings(options), (kernel) => readGrid(grid, kernel)) as ResultOf<Given>;
}
