// Holds a picture's rows until its rule is chosen. Each is kept as the spans in which it differs from the row above,
// so a mask or a flat drawing takes little room at any size.

import { viewOf } from "../grid/bits.js";
import type { Row } from "./pixels.js";

/** The most bytes that are held, give or take a row. */
const BUDGET = 64 * 2 ** 20;
/** Words that are compared at a time. A span goes on until so many are unchanged. */
const STRIDE = 4;
/** A span is one word, with its start in the top bits and its length in so many low ones, and then its words. */
const LENGTH_BITS = 14;
const LONGEST_SPAN = 2 ** LENGTH_BITS - STRIDE;

export class HeldRows {
  /** For each row, its spans, or else all of its words if they are no more. */
  readonly #rows: Int32Array[] = [];
  readonly #words: number;
  readonly #spans: Int32Array;
  #last: Int32Array;
  #next: Int32Array;
  #bytes = 0;

  constructor(readonly rowBytes: number) {
    this.#words = Math.ceil(rowBytes / 4);
    [this.#last, this.#next] = [this.#blankRow(), this.#blankRow()];
    this.#spans = new Int32Array(2 * this.#words);
  }

  get count(): number {
    return this.#rows.length;
  }

  get isFull(): boolean {
    return this.#bytes >= BUDGET;
  }

  add(stored: Uint8Array): void {
    const [row, above] = [this.#next, this.#last];
    new Uint8Array(row.buffer).set(stored);
    const length = writeSpans(row, above, this.#words, this.#spans);
    const kept = length < this.#words ? this.#spans.slice(0, length) : row.slice(0, this.#words);
    this.#rows.push(kept);
    this.#bytes += kept.byteLength;
    [this.#last, this.#next] = [row, above];
  }

  /** Plays the rows back, by patching one row. See `Readable`. */
  reader(): (y: number) => Row {
    const row = this.#blankRow();
    const bytes = new Uint8Array(row.buffer, 0, this.rowBytes);
    const patched = { bytes, view: viewOf(bytes), start: 0 };
    let next = 0;
    return (y) => {
      for (; next <= y; next++) {
        const kept = this.#rows[next];
        if (kept.length === this.#words) row.set(kept);
        else applySpans(kept, row);
      }
      return patched;
    };
  }

  /** It has room for a stride past its end. */
  #blankRow(): Int32Array {
    return new Int32Array(this.#words + STRIDE);
  }
}

function isSame(a: Int32Array, b: Int32Array, at: number): boolean {
  return ((a[at] ^ b[at]) | (a[at + 1] ^ b[at + 1]) | (a[at + 2] ^ b[at + 2]) | (a[at + 3] ^ b[at + 3])) === 0;
}

/** Returns how many words it wrote. Where most of the row has changed, it gives up and returns `words`. */
function writeSpans(row: Int32Array, above: Int32Array, words: number, spans: Int32Array): number {
  let length = 0;
  for (let at = 0; at < words; at += STRIDE) {
    if (isSame(row, above, at)) continue;
    let start = at;
    do at += STRIDE;
    while (at < words && at - start < LONGEST_SPAN && !isSame(row, above, at));
    let end = at;
    while (row[start] === above[start]) start++;
    while (row[end - 1] === above[end - 1]) end--;
    if (length + end - start >= words) return words;
    spans[length++] = (start << LENGTH_BITS) | (end - start);
    while (start < end) spans[length++] = row[start++];
    at -= STRIDE;
  }
  return length;
}

function applySpans(spans: Int32Array, row: Int32Array): void {
  for (let at = 0; at < spans.length; ) {
    const span = spans[at++];
    const start = span >>> LENGTH_BITS;
    for (let i = start, end = start + (span & (2 ** LENGTH_BITS - 1)); i < end; i++) row[i] = spans[at++];
  }
}
