// The checksum of a zlib stream, four bytes at a time.

import { viewOf } from "../grid/bits.js";

const MODULUS = 65521;
/** This many bytes cannot take either sum past 31 bits. */
const BLOCK = 2048;

/** Goes on from the sum `before`. `low` sums the bytes, and `high` sums the values that `low` takes. */
export function adler32(bytes: Uint8Array, before: number): number {
  const words = viewOf(bytes);
  let low = before & 0xffff;
  let high = before >>> 16;
  for (let at = 0; at < bytes.length; ) {
    const end = Math.min(at + BLOCK, bytes.length);
    for (; at + 4 <= end; at += 4) {
      // Two bytes to a number, so that the top half of a product is their weighted sum.
      const word = words.getInt32(at, true);
      const even = word & 0x00ff00ff;
      const odd = (word >>> 8) & 0x00ff00ff;
      high = (high + 4 * low + ((Math.imul(even, 0x00040002) + Math.imul(odd, 0x00030001)) >>> 16)) | 0;
      low = (low + (Math.imul(even + odd, 0x00010001) >>> 16)) | 0;
    }
    for (; at < end; at++) {
      low += bytes[at];
      high += low;
    }
    low %= MODULUS;
    high %= MODULUS;
  }
  return (high << 16) | low;
}
