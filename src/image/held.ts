// Holds a picture's rows until its rule is chosen. Each is kept as the spans in which it differs from the row above,
// so a mask or a flat drawing takes little room at any size.

import { allocate } from "../base/limits.js";
import { viewOf } from "../grid/bits.js";
import type { Row } from "./pixels.js";

/** The most bytes that are held, give or take a row. */
const BUDGET = 64 * 2 ** 20;
/** Memory is taken for this many whole rows at a time. */
const ROWS_IN_BLOCK = 32;
/** Words that are compared at a time. A span goes on until so many are unchanged. */
const STRIDE = 4;
/** A span is one word, with its start in the top bits and its length in so many low ones, and then its words. */
const LENGTH_BITS = 14;
const LONGEST_SPAN = 2 ** LENGTH_BITS - STRIDE;

/** A row's spans, or else all of its words if the spans would be no fewer. */
type Kept = { block: Int32Array; from: number; to: number };
/** The same memory twice. The words go on for a stride past the bytes. */
type Words = { bytes: Uint8Array; words: Int32Array };

export class HeldRows {
  readonly #rows: Kept[] = [];
  /** The words in a row. */
  readonly #length: number;
  #above: Words;
  #row: Words;
  #bytes = 0;

  constructor(readonly rowBytes: number) {
    this.#length = Math.ceil(rowBytes / 4);
    [this.#above, this.#row] = [this.#blankRow(), this.#blankRow()];
  }

  get count(): number {
    return this.#rows.length;
  }

  get isFull(): boolean {
    return this.#bytes >= BUDGET;
  }

  add(stored: Uint8Array): void {
    const [row, above, length, last] = [this.#row, this.#above, this.#length, this.#rows.at(-1)];
    const hasRoom = last !== undefined && last.to + length <= last.block.length;
    const [block, from] = hasRoom ? [last.block, last.to] : [allocate(Int32Array, ROWS_IN_BLOCK * length), 0];
    row.bytes.set(stored);
    const to = writeSpans(row.words, above.words, length, block, from);
    if (to - from === length) block.set(row.words.subarray(0, length), from);
    this.#rows.push({ block, from, to });
    this.#bytes += 4 * (to - from);
    [this.#above, this.#row] = [row, above];
  }

  /** Plays the rows back, by patching one row. See `Readable`. */
  reader(): (y: number) => Row {
    const { bytes, words } = this.#blankRow();
    const row = { bytes, view: viewOf(bytes), start: 0 };
    let next = 0;
    return (y) => {
      for (; next <= y; next++) {
        const { block, from, to } = this.#rows[next];
        if (to - from === this.#length) words.set(block.subarray(from, to));
        else applySpans(block, from, to, words);
      }
      return row;
    };
  }

  #blankRow(): Words {
    const words = new Int32Array(this.#length + STRIDE);
    return { bytes: new Uint8Array(words.buffer, 0, this.rowBytes), words };
  }
}

function isSame(a: Int32Array, b: Int32Array, at: number): boolean {
  return ((a[at] ^ b[at]) | (a[at + 1] ^ b[at + 1]) | (a[at + 2] ^ b[at + 2]) | (a[at + 3] ^ b[at + 3])) === 0;
}

/** Returns where the spans end. If they would take `length` words or more, it gives up, and says that they take so many. */
function writeSpans(row: Int32Array, above: Int32Array, length: number, block: Int32Array, from: number): number {
  let to = from;
  for (let at = 0; ; ) {
    while (at < length && isSame(row, above, at)) at += STRIDE;
    if (at >= length) return to;
    let start = at;
    do at += STRIDE;
    while (at < length && at - start < LONGEST_SPAN && !isSame(row, above, at));
    let end = at;
    while (row[start] === above[start]) start++;
    while (row[end - 1] === above[end - 1]) end--;
    if (to - from + 1 + end - start >= length) return from + length;
    block[to++] = (start << LENGTH_BITS) | (end - start);
    while (start < end) block[to++] = row[start++];
  }
}

function applySpans(block: Int32Array, from: number, to: number, row: Int32Array): void {
  for (let at = from; at < to; ) {
    const span = block[at++];
    const start = span >>> LENGTH_BITS;
    for (let i = start, end = start + (span & (2 ** LENGTH_BITS - 1)); i < end; i++) row[i] = block[at++];
  }
}
