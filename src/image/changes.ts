// A row as the spans in which it differs from the row above.
// A span is one word, with its start in the top bits and its length in the low ones, and then its words.

import { type Simd, VECTOR_BYTES } from "../grid/sink.js";

const LENGTH_BITS = 14;
/** The words in a vector, which are compared at once. A span goes on until a whole vector is unchanged. */
const STRIDE = VECTOR_BYTES / 4;
const LONGEST_SPAN = 2 ** LENGTH_BITS - STRIDE;

/** The same memory twice, in whole vectors. */
export type Line = { bytes: Uint8Array; words: Int32Array };

export function blankLine(rowBytes: number): Line {
  const words = new Int32Array(STRIDE * Math.ceil(rowBytes / VECTOR_BYTES));
  return { bytes: new Uint8Array(words.buffer), words };
}

/** Lists the vectors that differ in `changed`, and returns how many there are. */
export function findChanges(row: Line, above: Line, changed: Uint16Array, simd: Simd | undefined): number {
  if (simd) return simd.findChanges(row.bytes, above.bytes, changed);
  const [a, b] = [row.words, above.words];
  let found = 0;
  for (let at = 0; at < a.length; at += STRIDE) {
    const differs = (a[at] ^ b[at]) | (a[at + 1] ^ b[at + 1]) | (a[at + 2] ^ b[at + 2]) | (a[at + 3] ^ b[at + 3]);
    if (differs) changed[found++] = at / STRIDE;
  }
  return found;
}

/** Writes the spans of the `changed` vectors into `block`, and returns where they end. */
export function writeSpans(
  row: Int32Array,
  above: Int32Array,
  changed: Uint16Array,
  block: Int32Array,
  from: number,
): number {
  let to = from;
  for (let i = 0; i < changed.length; ) {
    let start = STRIDE * changed[i++];
    let end = start + STRIDE;
    for (; i < changed.length && STRIDE * changed[i] === end && end - start < LONGEST_SPAN; i++) end += STRIDE;
    while (row[start] === above[start]) start++;
    while (row[end - 1] === above[end - 1]) end--;
    block[to++] = (start << LENGTH_BITS) | (end - start);
    while (start < end) block[to++] = row[start++];
  }
  return to;
}

export function applySpans(block: Int32Array, from: number, to: number, row: Int32Array): void {
  for (let at = from; at < to; ) {
    const span = block[at++];
    for (let i = span >>> LENGTH_BITS, end = i + (span & (2 ** LENGTH_BITS - 1)); i < end; i++) row[i] = block[at++];
  }
}
