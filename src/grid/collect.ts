import { allocate, checkLimits, PER_CELL_OUTPUT } from "../base/limits.js";
import type { ComputedGrid, Grid } from "../base/types.js";

/** Computes every row of a grid into one array. */
export function collect(grid: ComputedGrid): Grid {
  const { width, height } = grid;
  checkLimits(width, height, PER_CELL_OUTPUT);
  const data = allocate(Uint8Array, width * height);
  for (let y = 0; y < height; y++) grid.row(y, data.subarray(y * width, (y + 1) * width));
  return { width, height, data };
}
