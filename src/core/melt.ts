import { MAX_HOURS } from "../base/limits.js";
import { meltSettings, type Settings } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type {
  GridLike,
  MeltOptions,
  MeltResult,
  TimedMeltResult,
  Warning,
  WithLeft,
  WithOverview,
} from "../base/types.js";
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

/** Melts a grid in memory, and gives the melt hour of each cell and of each 16 × 16 block. */
export function melt(
  grid: GridLike,
  options: MeltOptions & { times: true; overview: true },
): TimedMeltResult & WithOverview;
/** Melts a grid in memory, and gives each cell's melt hour in `times`. */
export function melt(grid: GridLike, options: MeltOptions & { times: true }): TimedMeltResult;
/** Melts a grid in memory, and gives each 16 × 16 block's melt hour in `overview`. */
export function melt(grid: GridLike, options: MeltOptions & { overview: true }): MeltResult & WithOverview;
/** Melts a grid in memory, and gives the cheese that is `left` after hour `until`. */
export function melt(grid: GridLike, options: MeltOptions & { until: number }): MeltResult & WithLeft;
/**
 * Melts a grid in memory, and says how many hours that takes.
 * @throws `CheeseError` if the grid is malformed or too large, or an option is wrong.
 * @example
 * const { hours, melted } = melt(["111", "101", "111"]);
 * console.log(hours, melted.join()); // 2 4,4
 */
export function melt(grid: GridLike, options?: MeltOptions): MeltResult;
export function melt(grid: GridLike, options: MeltOptions = {}): MeltResult {
  const settings = meltSettings(options);
  return withKernel(settings.limit, (kernel) => {
    const warnings = finish(readGrid(grid, kernel));
    return finish(solve(kernel, settings, warnings));
  });
}
