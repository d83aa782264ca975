// The flood fill alone.

import { PER_CELL_OUTPUT } from "../base/limits.js";
import { checkNames, IMAGE_OPTIONS, refuseImageOptions } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { Grid, GridLike, Warning } from "../base/types.js";
import { readGrid } from "../grid/grids.js";
import { type Kernel, withKernel } from "./kernel.js";

/** Floods the rows that `read` sends, and marks with 1 the outside air, or else all that the flood did not reach. */
export function flood(
  marked: "outside" | "the rest",
  read: (kernel: Kernel) => Steps<Warning[]>,
): Grid & { warnings: Warning[] } {
  return withKernel(PER_CELL_OUTPUT, (kernel) => {
    const warnings = finish(read(kernel));
    kernel.start(2);
    finish(kernel.run(0, true));
    const data = finish(kernel.outside(marked === "the rest"));
    return { width: kernel.width, height: kernel.height, data, warnings };
  });
}

/** 1 marks the air that is joined to the grid's edge. */
export function outsideAir(grid: GridLike): Grid {
  const { width, height, data } = flood("outside", (kernel) => readGrid(grid, kernel));
  return { width, height, data };
}

/** Fills the holes of a grid in memory: 1 marks cheese and sealed air. */
export function fillHoles(grid: GridLike, options: Record<string, never> = {}): Grid & { warnings: Warning[] } {
  checkNames(options, IMAGE_OPTIONS);
  refuseImageOptions(options);
  return flood("the rest", (kernel) => readGrid(grid, kernel));
}
