// The kernel against the other ways to melt a grid.

import { type Grid, melt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { measure } from "./measure.js";
import { measureNative } from "./native.js";
import { meltByReflooding } from "./reflood.js";
import type { Row } from "./table.js";

/** Reflooding is cubic in the side, so it runs on small grids only. */
const MOST_CELLS_REFLOODED = 1024 ** 2;

export async function compareSolvers(
  grid: Grid,
  rivals: { native: boolean; reflood: boolean },
): Promise<Row["values"]> {
  const { melted } = meltBaseline(grid);
  const kernel = await measure(() => melt(grid).melted, melted);
  const baseline = await measure(() => meltBaseline(grid).melted, melted);
  const native = rivals.native ? measureNative(grid, melted) : undefined;
  const small = rivals.reflood && grid.data.length <= MOST_CELLS_REFLOODED;
  const reflood = small ? await measure(() => meltByReflooding(grid), melted) : undefined;
  return {
    "kernel ms": kernel,
    "M cells/s": grid.data.length / kernel / 1000,
    "baseline ms": baseline,
    "C++ ms": native,
    "reflood ms": reflood,
    "× baseline": baseline / kernel,
    "× C++": native && native / kernel,
    "× reflood": reflood && reflood / kernel,
  };
}
