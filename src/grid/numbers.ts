// Cells from numbers as they lie in memory: in a typed array, or in a .npy file.

import { viewOf } from "./bits.js";
import type { Simd } from "./sink.js";

export interface NumberType {
  /** In bytes. */
  size: number;
  isFloat: boolean;
  isSigned: boolean;
  littleEndian: boolean;
}

/** The option `mask`, which says that every whole number but 0 is cheese. Undefined in a function that lacks it. */
export type Mask = boolean | undefined;

/** Any number but 0 is cheese, so a model's scores, or a map with -1 for empty, would melt as a solid block. */
export function isCell(value: number, mask: Mask): boolean {
  return (mask || value >= 0) && Math.floor(value) === value;
}

function cure(mayUseMask: boolean): string {
  return `Make the cells 0 and 1 first${mayUseMask ? ", or give the mask option if all but 0 is cheese" : ""}.`;
}

export function notACell(place: string, value: number | bigint, mask: Mask): string {
  const mayUseMask = mask === false && isCell(Number(value), true);
  return `${place} is ${value}, which is not a whole number${mask ? "" : " from 0 up"}. ${cure(mayUseMask)}`;
}

export function noAir(mask: Mask): string {
  return `this array has no 0, yet its values differ, as a grey picture's do. ${cure(mask === false)}`;
}

/** Fills `cells` from numbers. Returns the index of the first that is no cell, or -1. */
export function convertNumbers(
  bytes: Uint8Array,
  type: NumberType,
  cells: Uint8Array,
  simd?: Simd,
  mask?: Mask,
): number {
  const { size, isFloat, littleEndian } = type;
  const refusesSign = isFloat || (type.isSigned && !mask);
  if (size === 1 && !refusesSign) cells.set(bytes);
  // The kernel cannot say which number it balked at.
  else if (!littleEndian || !simd?.convertNumbers(bytes, size, isFloat, refusesSign, cells)) {
    return convertInScript(viewOf(bytes), type, cells, mask);
  }
  return -1;
}

function convertInScript(values: DataView, type: NumberType, cells: Uint8Array, mask: Mask): number {
  for (let i = 0; i < cells.length; i++) {
    const value = numberAt(values, i * type.size, type);
    if (!isCell(value, mask)) return i;
    cells[i] = +(value !== 0);
  }
  return -1;
}

/** The number at byte `at`. */
export function numberAt(values: DataView, at: number, { size, isFloat, isSigned, littleEndian }: NumberType): number {
  if (isFloat && size === 8) return values.getFloat64(at, littleEndian);
  if (isFloat) return size === 4 ? values.getFloat32(at, littleEndian) : fromFloat16(values.getInt16(at, littleEndian));
  let value: number;
  if (size === 8) {
    const [high, low] = littleEndian ? [at + 4, at] : [at, at + 4];
    value = values.getInt32(high, littleEndian) * 2 ** 32 + values.getUint32(low, littleEndian);
  } else if (size === 4) value = values.getInt32(at, littleEndian);
  else value = size === 2 ? values.getInt16(at, littleEndian) : values.getInt8(at);
  return isSigned || value >= 0 ? value : value + 256 ** size;
}

/** A sign, five bits of exponent and ten of fraction. */
function fromFloat16(bits: number): number {
  const [sign, exponent, fraction] = [bits < 0 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}
