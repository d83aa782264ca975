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
