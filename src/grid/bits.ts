// Rows at a bit a cell, as PBM has them.

import { CheeseError, kindOf, plural, show } from "../base/errors.js";
import { checkOption } from "../base/options.js";
import type { ComputedGrid, PackedGrid } from "../base/types.js";
import { bitOf } from "./sink.js";

/** Every result's `left`. Its `row` only unpacks its `bits`, so those can be read instead. */
const lefts = /* @__PURE__ */ new WeakSet<object>();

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

/** The product spreads a nibble's bits over four bytes. */
function cellsOf(nibble: number): number {
  return Math.imul(nibble, 0x00204081) & 0x01010101;
}

export function unpackBits(bits: Uint8Array, cells: Uint8Array): Uint8Array {
  const view = viewOf(cells);
  let x = 0;
  for (; x + 8 <= cells.length; x += 8) {
    view.setInt32(x, cellsOf(bits[x >> 3] >> 4));
    view.setInt32(x + 4, cellsOf(bits[x >> 3] & 15));
  }
  for (; x < cells.length; x++) cells[x] = (bits[x >> 3] >> (~x & 7)) & 1;
  return cells;
}

/** Checks the array that a program hands to a `row` of ours. */
export function checkRow(cells: Uint8Array, width: number): void {
  const isRow = (cells instanceof Uint8Array || kindOf(cells) === "Uint8Array") && cells.length === width;
  if (!isRow) checkOption(false, "cells", `a Uint8Array of length ${width}`, cells);
}

export function checkBits({ width, height, bits }: PackedGrid): void {
  if (kindOf(bits) !== "Uint8Array") throw new CheeseError("BAD_GRID", `bits must be a Uint8Array, not ${show(bits)}`);
  const rowBytes = bytesFor(width);
  if (bits.length === rowBytes * height) return;
  const needs = `${width} × ${height} needs ${rowBytes * height}, which is ${rowBytes} for each row`;
  throw new CheeseError("BAD_GRID", `bits has ${plural(bits.length, "byte")}, but ${needs}`);
}

export function bitsOfRow({ width, bits }: PackedGrid, y: number): Uint8Array {
  return bits.subarray(y * bytesFor(width), (y + 1) * bytesFor(width));
}

/** A packed grid that can be read row by row too. */
export function leftOf<T extends PackedGrid>(packed: T): T & ComputedGrid {
  const row = (y: number, cells: Uint8Array): void => {
    checkOption(y >>> 0 === y && y < packed.height, "y", `a row from 0 to ${packed.height - 1}`, y);
    // The bits may have been transferred to another thread.
    checkBits(packed);
    checkRow(cells, packed.width);
    unpackBits(bitsOfRow(packed, y), cells);
  };
  const left = { ...packed, row };
  lefts.add(left);
  return left;
}

export function isLeft(grid: object): boolean {
  return lefts.has(grid);
}

/** Reads `count` samples of `depth` bits, stored as PNG and netpbm store them: the highest bits first. */
export function samplesOf(row: Uint8Array, depth: number, count: number): Uint8Array | Uint16Array {
  if (depth === 8) return row;
  if (depth === 1) return unpackBits(row, new Uint8Array(count));
  const samples = depth < 8 ? new Uint8Array(count) : new Uint16Array(count);
  const max = (1 << depth) - 1;
  if (depth === 16) for (let i = 0; i < count; i++) samples[i] = (row[2 * i] << 8) | row[2 * i + 1];
  else
    for (let i = 0, bit = 0; i < count; i++, bit += depth)
      samples[i] = (row[bit >> 3] >> (8 - depth - (bit & 7))) & max;
  return samples;
}

export function inverted(bits: Uint8Array): Uint8Array {
  const words = new Int32Array((bits.length + 3) >> 2);
  const bytes = new Uint8Array(words.buffer, 0, bits.length);
  bytes.set(bits);
  for (let i = 0; i < words.length; i++) words[i] = ~words[i];
  return bytes;
}

/** Finds the first byte from `from` on that differs from the one `size` before it, or gives `to`. */
export function endOfRun(view: DataView, size: number, from: number, to: number): number {
  let at = from;
  while (at + 4 <= to && view.getInt32(at, true) === view.getInt32(at - size, true)) at += 4;
  while (at < to && view.getUint8(at) === view.getUint8(at - size)) at++;
  return at;
}
