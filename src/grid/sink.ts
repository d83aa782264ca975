import type { CellLimit } from "../base/limits.js";

/** Cells handed over at a time: many narrow rows to a call, and still within the L1 cache. */
export const BATCH_CELLS = 16384;

/** 0 for air and 1 for any other byte. A comparison would be a branch, which noise defeats. */
export function bitOf(cell: number): number {
  return (cell + 255) >> 8;
}

/** Where every source sends its rows, top to bottom. Sources check sizes before they call. */
export interface RowSink {
  readonly limit: CellLimit | undefined;
  open(width: number, height: number | undefined): void;
  /** Takes one row, or whole rows of at most BATCH_CELLS in all: a byte for each cell, 0 for air. */
  push(cells: Uint8Array): void;
}

export interface FileSink extends RowSink {
  /**
   * Takes a row of text, from first digit to last, if it is all 0s and 1s with `separator` between
   * them, or with nothing where that is 0. Returns whether it was.
   */
  scan(text: Uint8Array, separator: number): boolean;
}
