// The flood fill alone.

import { type CellLimit, PER_CELL_OUTPUT } from "../base/limits.js";
import { checkOption, IMAGE_OPTIONS, readingLimit } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { Grid, GridLike, GridWithWarnings, SizeOptions, Warning } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { type Kernel, withKernel } from "./kernel.js";

type Fill = (kernel: Kernel) => Steps<Warning[]>;

/** Floods the rows that `read` sends, and marks with 1 the outside air, or else all that the flood did not reach. */
export function flood(marked: "outside" | "the rest", limit: CellLimit, read: Fill): GridWithWarnings {
  return withKernel(limit, (kernel) => {
    const warnings = finish(read(kernel));
    kernel.start(2);
    finish(kernel.run(0, true));
    const data = finish(kernel.outside(marked === "the rest"));
    return { width: kernel.width, height: kernel.height, data, warnings };
  });
}

/**
 * Floods a grid from beyond its edge. In the result, 1 marks outside air.
 * @throws `CheeseError` if the grid is malformed or too large.
 * @example
 * console.log(outsideAir(["010", "101", "010"]).data.join("")); // 101000101
 */
export function outsideAir(grid: GridLike): Grid {
  const { width, height, data } = flood("outside", PER_CELL_OUTPUT, (kernel) => readGrid(grid, kernel));
  return { width, height, data };
}

/**
 * Fills the holes of a grid in memory. In the result, 1 marks cheese and sealed air.
 * @throws `CheeseError` if the grid is malformed or too large, or an option is wrong.
 * @example
 * console.log(fillHoles(["111", "101", "111"]).data.join("")); // 111111111
 */
export function fillHoles(grid: GridLike, options: SizeOptions = {}): GridWithWarnings {
  const isForPictures = IMAGE_OPTIONS.some((name) => name in Object(options));
  checkOption(!isForPictures, "image options", 'left out, or given to fillHoles from "cheese-melt"', options);
  return flood("the rest", readingLimit(options), (kernel) => readGrid(grid, kernel));
}
