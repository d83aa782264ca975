import { allocate, type CellLimit, checkLimits, PER_CELL_OUTPUT } from "../base/limits.js";
import type { ComputedGrid, Grid } from "../base/types.js";
import type { RowSink } from "./sink.js";

/** Computes every row of a grid into one array. */
export function collect(grid: ComputedGrid): Grid {
  const { width, height } = grid;
  checkLimits(width, height, PER_CELL_OUTPUT);
  const data = allocate(Uint8Array, width * height);
  for (let y = 0; y < height; y++) grid.row(y, data.subarray(y * width, (y + 1) * width));
  return { width, height, data };
}

/** Gathers the rows of a source that gives its height, and whose cells are 0 and 1. */
export class WholeGrid implements RowSink {
  grid: Grid = { width: 0, height: 0, data: new Uint8Array(0) };
  #filled = 0;

  constructor(readonly limit: CellLimit) {}

  open(width: number, height: number): void {
    this.grid = { width, height, data: allocate(Uint8Array, width * height) };
  }

  push(cells: Uint8Array): void {
    this.grid.data.set(cells, this.#filled);
    this.#filled += cells.length;
  }
}
