import { MAX_HOURS } from "../base/limits.js";
import { meltSettings, type Settings } from "../base/options.js";
import type { Melts } from "../base/signatures.js";
import { finish, type Steps } from "../base/steps.js";
import type { GridLike, MeltOptions, MeltResult, Warning } from "../base/types.js";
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

/** Melts a grid in memory, and says how long that takes. */
export const melt = ((grid: GridLike, options: MeltOptions = {}): MeltResult => {
  const settings = meltSettings(options);
  return withKernel(settings.limit, (kernel) => {
    const warnings = finish(readGrid(grid, kernel));
    return finish(solve(kernel, settings, warnings));
  });
}) as Melts<GridLike, MeltOptions, "now">;
