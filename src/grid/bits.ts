// Rows at a bit a cell, as PBM has them.

import { checkOption } from "../base/options.js";
import type { ComputedGrid } from "../base/types.js";
import { bitOf } from "./sink.js";

export type BitsOf = (y: number) => Uint8Array;

/** The bits behind each packed grid. They go in and out with no byte for each cell. */
export const packedRows = /* @__PURE__ */ new WeakMap<object, BitsOf>();

export function bytesFor(width: number): number {
  return (width + 7) >> 3;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function packBits(cells: Uint8Array, bits: Uint8Array = new Uint8Array(bytesFor(cells.length))): Uint8Array {
  const view = viewOf(cells);
  let x = 0;
  for (; x + 8 <= cells.length; x += 8)
    bits[x >> 3] = (nibbleOf(view.getInt32(x)) << 4) | nibbleOf(view.getInt32(x + 4));
  for (; x < cells.length; x++) bits[x >> 3] |= bitOf(cells[x]) << (~x & 7);
  return bits;
}

/** `bitOf` for each of four bytes. */
export function bitOfEach(four: number): number {
  return ((((four & 0x7f7f7f7f) + 0x7f7f7f7f) | four) >>> 7) & 0x01010101;
}

/** The product gathers the four bits in its top byte. */
function nibbleOf(four: number): number {
  return Math.imul(bitOfEach(four), 0x01020408) >>> 24;
}

export function packedGrid(width: number, height: number, bitsOf: BitsOf): ComputedGrid {
  const row = (y: number, cells: Uint8Array): void => {
    checkOption(y >>> 0 === y && y < height, "y", `a row from 0 to ${height - 1}`, y);
    const bits = bitsOf(y);
    for (let x = 0; x < width; x++) cells[x] = (bits[x >> 3] >> (~x & 7)) & 1;
  };
  const grid = { width, height, row };
  packedRows.set(grid, bitsOf);
  return grid;
}
