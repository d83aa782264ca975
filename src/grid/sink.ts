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
  /** Takes one row as PBM has it: eight cells to a byte, the first in the highest bit, 1 for cheese. */
  pushBits?(bits: Uint8Array): void;
}

/** Room for the widest row, and after it for tokens and a stretch of text. */
export const WINDOW_BYTES = 98304;

/** Turns text into cells, as `match` in assembly/scan.ts describes. */
export interface Matcher {
  /** WINDOW_BYTES at least. The view is good until the next row is pushed. */
  readonly window: Uint8Array;
  match(tokens: number, from: number, to: number, x: number): number;
}

export type FileSink = Required<RowSink> & Matcher;
