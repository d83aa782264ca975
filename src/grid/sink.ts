import type { CellLimit } from "../base/limits.js";

/** Cells handed over at a time: many narrow rows to a call, and still within the L1 cache. */
const BATCH_CELLS = 16384;

export function rowsPerBatch(width: number): number {
  return Math.max(1, Math.floor(BATCH_CELLS / width));
}

/** 0 for air and 1 for any other byte. A comparison would be a branch, which noise defeats. */
export function bitOf(cell: number): number {
  return (cell + 255) >> 8;
}

/** 0 for 0, and 1 for any other 32-bit integer. */
export function notZero(bits: number): number {
  return (bits | (~bits + 1)) >>> 31;
}

/** Where every source sends its rows, top to bottom. Sources check sizes before they call. */
export interface RowSink {
  readonly limit: CellLimit | undefined;
  /** The kernel lends its loops to a source, once it is open. With any other sink, a source runs its own. */
  readonly simd?: Simd;
  open(width: number, height: number | undefined): void;
  /** Takes one row, or whole rows of at most BATCH_CELLS in all: a byte for each cell, 0 for air. */
  push(cells: Uint8Array): void;
  /** Takes one row as PBM has it: eight cells to a byte, the first in the highest bit, 1 for cheese. */
  pushBits?(bits: Uint8Array): void;
}

/** A file or an image may hold its rows as bits, so its sink must take those. */
export interface FileSink extends RowSink {
  pushBits(bits: Uint8Array): void;
  /** A source that holds rows back counts them here, so that they show as progress. */
  rowsRead: number;
}

// The window is the part of the kernel's memory that JavaScript reads and writes. It has two parts:
//
//   scratch   the first SCRATCH_BYTES   Any call of the sink or of `simd` may overwrite it.
//   the rest  up to WINDOW_BYTES        The text scanner's own, until the last row has been pushed.
//
// A push may also grow the memory, which empties every view of it. So no view of the window is ever
// handed on: whoever makes cells there copies them out before the next call.

/** Room for the widest row, and for the kernel's loops to run a little past it. */
export const SCRATCH_BYTES = 65536 + 64;
export const WINDOW_BYTES = 98304;
export const VECTOR_BYTES = 16;

/** Turns text into cells, as `match` in assembly/scan.ts describes. */
export interface Matcher {
  readonly window: Uint8Array;
  match(tokens: number, from: number, to: number, x: number): number;
}

/**
 * A pixel is cheese if its darkness is `least` or more. Without `byDarkness`, it is cheese if one of its colours is that
 * far from the background's, and it has that much alpha. `invert` swaps cheese and air. See src/image/rule.ts.
 */
export interface PixelTest {
  byDarkness: boolean;
  least: number;
  background: number;
  alpha: number;
  invert: boolean;
}

/** The kernel's loops for reading a source. Those that convert are described in assembly/convert.ts. */
export interface Simd extends Matcher {
  /** Goes on from the checksum `before`. */
  adler32(bytes: Uint8Array, before: number): number;
  /** Takes rows of whole vectors. Lists those that differ in `changed`, and returns how many there are. */
  findChanges(row: Uint8Array, above: Uint8Array, changed: Uint16Array): number;
  convertBytes(values: Uint8Array, table: Uint8Array, cells: Uint8Array): void;
  convertNumbers(values: Uint8Array, size: number, isFloat: boolean, isSigned: boolean, cells: Uint8Array): boolean;
  /** Takes pixels of 2 to 4 bytes. */
  convertPixels(samples: Uint8Array, channels: number, test: PixelTest, cells: Uint8Array): void;
}
