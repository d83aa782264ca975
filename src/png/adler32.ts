// The checksum of a zlib stream, sixteen bytes at a time.

import { viewOf } from "../grid/bits.js";

const MODULUS = 65521;
/** This many bytes cannot take either sum past 31 bits. */
const BLOCK = 2048;
/** Bytes 0 and 2 of a word, and bytes 1 and 3, each with eight bits to spare above it for adding. */
const evenOf = (word: number): number => word & 0x00ff00ff;
const oddOf = (word: number): number => (word >>> 8) & 0x00ff00ff;

/** Weighs the two halves of `pair`, and adds them: the top half of this product is that sum. */
function weigh(pair: number, lowWeight: number, highWeight: number): number {
  return Math.imul(pair, (lowWeight << 16) | highWeight) >>> 16;
}

/** Goes on from the sum `before`. `low` sums the bytes, and `high` sums the values that `low` takes. */
export function adler32(bytes: Uint8Array, before: number): number {
  const words = viewOf(bytes);
  let low = before & 0xffff;
  let high = before >>> 16;
  for (let at = 0; at < bytes.length; ) {
    const end = Math.min(at + BLOCK, bytes.length);
    for (; at + 16 <= end; at += 16) {
      const [a, b] = [words.getInt32(at, true), words.getInt32(at + 4, true)];
      const [c, d] = [words.getInt32(at + 8, true), words.getInt32(at + 12, true)];
      const even = evenOf(a) + evenOf(b) + evenOf(c) + evenOf(d);
      const odd = oddOf(a) + oddOf(b) + oddOf(c) + oddOf(d);
      // A byte counts in `high` four times for each later word, and once for each byte from it to its word's end.
      const earlier = 3 * (evenOf(a) + oddOf(a)) + 2 * (evenOf(b) + oddOf(b)) + evenOf(c) + oddOf(c);
      high = (high + 16 * low + weigh(earlier, 4, 4) + weigh(even, 4, 2) + weigh(odd, 3, 1)) | 0;
      low = (low + weigh(even + odd, 1, 1)) | 0;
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
