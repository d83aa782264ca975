// Cells from a program's own values. V8 slows a loop for each kind of array that it has met, so each
// common kind has a loop of its own. Those give up at anything unusual, and `convertAny` takes over.

import { toBytes } from "../base/contents.js";
import { kindOf } from "../base/errors.js";
import { endOfRun, viewOf } from "./bits.js";
import { convertNumbers, isCell, type Mask } from "./numbers.js";
import { notZero, type Simd } from "./sink.js";

export type Values = ArrayLike<unknown>;

/** Below this many cells, making ready for a quick loop costs more than it saves. */
const LEAST_FOR_QUICK_LOOP = 48;

/** An array or a typed array, from this realm or another. */
export function isList(value: unknown): value is Values {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** A typed array of unsigned bytes, which are cells as they stand. */
export function isBytes(values: Values): values is Values & ArrayBufferView {
  return values instanceof Uint8Array || /^Uint8/.test(kindOf(values));
}

/**
 * Fills `cells` from a string, or from a list's values from `start` on. Air is 0, and cheese any other byte.
 * Returns the index of the first bad value, or -1.
 */
export function convertValues(values: Values, start: number, cells: Uint8Array, simd?: Simd, mask?: Mask): number {
  return cells.length >= LEAST_FOR_QUICK_LOOP && convertCommon(values, start, cells, simd, mask)
    ? -1
    : convertAny(values, start, cells, mask);
}

function convertCommon(values: Values, start: number, cells: Uint8Array, simd?: Simd, mask?: Mask): boolean {
  if (typeof values === "string") return convertDigits(values, cells);
  if (Array.isArray(values)) {
    // With `values[start]`, V8 would change the arrays that come through here to one common kind.
    const kind = typeof values.at(start);
    if (kind === "number") return convertIntegers(values, start, cells);
    return kind === "boolean" && convertBooleans(values, start, cells);
  }
  const { buffer, byteOffset, byteLength, length } = values as Values & ArrayBufferView;
  const [size, kind] = [byteLength / length, kindOf(values)];
  const type = { size, isFloat: kind.startsWith("Float"), isSigned: !kind.includes("Uint"), littleEndian: true };
  const bytes = new Uint8Array(buffer, byteOffset + start * size, cells.length * size);
  return convertNumbers(bytes, type, cells, simd, mask) < 0;
}

/** What a value means. Every other loop must agree with this one. */
function convertAny(values: Values, start: number, cells: Uint8Array, mask?: Mask): number {
  for (let i = 0; i < cells.length; i++) {
    const value = values[start + i];
    if (typeof value === "number" && isCell(value, mask)) cells[i] = +(value !== 0);
    else if (typeof value === "boolean" || (typeof value === "bigint" && (mask || value >= 0n)))
      cells[i] = value ? 1 : 0;
    else if (value === "0" || value === "1") cells[i] = +(value === "1");
    else return start + i;
  }
  return -1;
}

// The next three take four cells at a step, with no branch on whether a cell is cheese.

function convertIntegers(values: unknown[], start: number, cells: Uint8Array): boolean {
  const words = viewOf(cells);
  for (let x = 0, at = start, last = cells.length - 4; x <= last; x += 4, at += 4) {
    const a = values[at];
    const b = values[at + 1];
    const c = values[at + 2];
    const d = values[at + 3];
    if (!(isInteger(a) && isInteger(b) && isInteger(c) && isInteger(d)) || (a | b | c | d) < 0) return false;
    words.setInt32(x, notZero(a) | (notZero(b) << 8) | (notZero(c) << 16) | (notZero(d) << 24), true);
  }
  return convertTail(values, start, cells);
}

function isInteger(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

function convertBooleans(values: unknown[], start: number, cells: Uint8Array): boolean {
  const words = viewOf(cells);
  for (let x = 0, at = start, last = cells.length - 4; x <= last; x += 4, at += 4) {
    const a = values[at];
    const b = values[at + 1];
    const c = values[at + 2];
    const d = values[at + 3];
    const cheese = +(a === true) | (+(b === true) << 8) | (+(c === true) << 16) | (+(d === true) << 24);
    const air = +(a === false) | (+(b === false) << 8) | (+(c === false) << 16) | (+(d === false) << 24);
    if ((cheese | air) !== 0x01010101) return false;
    words.setInt32(x, cheese, true);
  }
  return convertTail(values, start, cells);
}

function convertDigits(text: string, cells: Uint8Array): boolean {
  if (new TextEncoder().encodeInto(text, cells).read !== cells.length) return false;
  const words = viewOf(cells);
  for (let x = 0, last = cells.length - 4; x <= last; x += 4) {
    const four = words.getInt32(x, true) ^ 0x30303030;
    if (four & ~0x01010101) return false;
    words.setInt32(x, four, true);
  }
  return convertTail(text, 0, cells);
}

function convertTail(values: Values, start: number, cells: Uint8Array): boolean {
  const done = cells.length & ~3;
  return done === cells.length || convertAny(values, start + done, cells.subarray(done)) < 0;
}

/** Tells, as its values go by, whether an array has no 0 and yet more than one value. */
export class AirCheck {
  #hasAir = false;
  #differs = false;
  #first: unknown;

  get fails(): boolean {
    return this.#differs && !this.#hasAir;
  }

  /** Takes the cells that were made of `values` from `start` on. In a file, a number is `size` of those. */
  look(cells: Uint8Array, values: Values, start = 0, size = 1, first = Number(values[start])): void {
    if (this.#hasAir) return;
    this.#first ??= first;
    const isOneValue = isRun(values, start, cells.length * size, size);
    this.#differs ||= !isOneValue || first !== this.#first;
    this.#hasAir = isOneValue ? cells[0] === 0 : cells.includes(0);
  }
}

function isRun(values: Values, start: number, count: number, size: number): boolean {
  if (typeof values === "string") return !/01|10/.test(values);
  if (ArrayBuffer.isView(values)) {
    const each = values.byteLength / values.length;
    const end = (start + count) * each;
    return endOfRun(viewOf(toBytes(values)), size * each, (start + size) * each, end) === end;
  }
  const first = values[start];
  for (let i = start; i < start + count; i++)
    if (values[i] !== first && Number(values[i]) !== Number(first)) return false;
  return true;
}
