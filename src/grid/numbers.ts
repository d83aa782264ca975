// Cells from numbers as they lie in memory: in a typed array, or in a .npy file.

import { viewOf } from "./bits.js";
import { notZero, type Simd } from "./sink.js";

export interface NumberType {
  /** In bytes. */
  size: number;
  isFloat: boolean;
  littleEndian: boolean;
}

/** By a float's size: the top 32 bits of infinity. Anything greater is NaN. */
const INFINITY: Record<number, number> = { 2: 0x7c000000, 4: 0x7f800000, 8: 0x7ff00000 };

/** Fills `cells` from numbers of two bytes or more. Returns the index of the first NaN, or -1. */
export function convertNumbers(values: Uint8Array, type: NumberType, cells: Uint8Array, simd?: Simd): number {
  const { size, isFloat, littleEndian } = type;
  // An integer is zero or not in either byte order. The kernel cannot say where a NaN is.
  const fitsKernel = littleEndian || !isFloat;
  if (fitsKernel && simd?.convertNumbers(values, size, isFloat ? INFINITY[size] : 0, cells)) return -1;
  return convertInScript(viewOf(values), type, cells);
}

function convertInScript(values: DataView, { size, isFloat, littleEndian }: NumberType, cells: Uint8Array): number {
  const [high, low] = size === 8 && littleEndian ? [4, 0] : [0, 4];
  const [magnitude, greatest] = isFloat ? [0x7fffffff, INFINITY[size]] : [-1, 0x7fffffff];
  for (let i = 0, at = 0; i < cells.length; i++, at += size) {
    let top = size === 2 ? values.getInt16(at, littleEndian) << 16 : values.getInt32(at + high, littleEndian);
    if (size === 8) top |= notZero(values.getInt32(at + low));
    top &= magnitude;
    if (top > greatest) return i;
    cells[i] = notZero(top);
  }
  return -1;
}

/** The value of a float, or of a signed integer, at byte `at`. */
export function numberAt(values: DataView, at: number, { size, isFloat, littleEndian }: NumberType): number | bigint {
  if (size === 8) return isFloat ? values.getFloat64(at, littleEndian) : values.getBigInt64(at, littleEndian);
  if (size === 4) return isFloat ? values.getFloat32(at, littleEndian) : values.getInt32(at, littleEndian);
  if (size === 1) return values.getInt8(at);
  const bits = values.getInt16(at, littleEndian);
  return isFloat ? fromFloat16(bits) : bits;
}

/** A sign, five bits of exponent and ten of fraction. */
function fromFloat16(bits: number): number {
  const [sign, exponent, fraction] = [bits < 0 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return sign * Number.POSITIVE_INFINITY;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}
