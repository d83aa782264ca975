import { allocate, type CellLimit } from "../base/limits.js";
import type { ComputedGrid, Progress } from "../base/types.js";
import { bitOf, type FileSink } from "./sink.js";

const DIGIT_ZERO = 0x30;

/** Packs cells eight to a byte, the first in the highest bit, as PBM does. */
export function packBits(cells: Uint8Array): Uint8Array {
  const bits = allocate(Uint8Array, (cells.length + 7) >> 3);
  for (let x = 0; x < cells.length; x++) bits[x >> 3] |= bitOf(cells[x]) << (~x & 7);
  return bits;
}

export function unpackBits(bits: Uint8Array, cells: Uint8Array): void {
  for (let x = 0; x < cells.length; x++) cells[x] = (bits[x >> 3] >> (~x & 7)) & 1;
}

/** Holds rows at a bit a cell, without Wasm, and gives them back as a computed grid. */
export class BitRows implements FileSink {
  width = 0;
  readonly #rows: Uint8Array[] = [];
  #expectedHeight: number | undefined;
  #scanned = new Uint8Array(0);

  constructor(readonly limit: CellLimit | undefined) {}

  get height(): number {
    return this.#rows.length;
  }

  open(width: number, height: number | undefined): void {
    this.width = width;
    this.#expectedHeight = height;
    this.#scanned = new Uint8Array(width);
  }

  push(cells: Uint8Array): void {
    for (let at = 0; at < cells.length; at += this.width)
      this.#rows.push(packBits(cells.subarray(at, at + this.width)));
  }

  scan(text: Uint8Array, separator: number): boolean {
    const step = separator ? 2 : 1;
    for (let x = 0, at = 0; at < text.length; x++, at += step) {
      const cell = text[at] ^ DIGIT_ZERO;
      if (cell > 1 || (separator && x > 0 && text[at - 1] !== separator)) return false;
      this.#scanned[x] = cell;
    }
    this.push(this.#scanned);
    return true;
  }

  toGrid(): ComputedGrid {
    return { width: this.width, height: this.height, row: (y, cells) => unpackBits(this.#rows[y], cells) };
  }

  progress(): Progress {
    return { phase: "read", done: this.height, total: this.#expectedHeight };
  }
}
