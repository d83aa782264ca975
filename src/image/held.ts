// Holds a picture's rows until its rule is chosen. Each is kept as its changes from the row above, so a mask or a flat
// drawing takes little room at any size.

import { allocate } from "../base/limits.js";
import { viewOf } from "../grid/bits.js";
import { type Simd, VECTOR_BYTES } from "../grid/sink.js";
import { applySpans, blankLine, findChanges, type Line, writeSpans } from "./changes.js";
import type { Row } from "./pixels.js";

/** The most bytes that are held, give or take a row. */
const BUDGET = 64 * 2 ** 20;
/** Memory is taken for this many whole rows at a time. */
const ROWS_IN_BLOCK = 32;
/** A row with this share of its vectors changed is kept whole, since its spans could take more room. */
const MOSTLY = 3 / 4;

/** The words in `block` that are a row's spans, or the whole row. */
type Kept = { block: Int32Array; from: number; to: number; isWhole: boolean };

export class HeldRows {
  readonly #rows: Kept[] = [];
  readonly #changed: Uint16Array;
  #above: Line;
  #row: Line;
  #bytes = 0;

  constructor(
    readonly rowBytes: number,
    readonly simd: Simd | undefined,
  ) {
    [this.#above, this.#row] = [blankLine(rowBytes), blankLine(rowBytes)];
    this.#changed = new Uint16Array(this.#row.bytes.length / VECTOR_BYTES);
  }

  get count(): number {
    return this.#rows.length;
  }

  get isFull(): boolean {
    return this.#bytes >= BUDGET;
  }

  add(stored: Uint8Array): void {
    const [row, above, last] = [this.#row, this.#above, this.#rows.at(-1)];
    const { length } = row.words;
    const hasRoom = last !== undefined && last.to + length <= last.block.length;
    const [block, from] = hasRoom ? [last.block, last.to] : [allocate(Int32Array, ROWS_IN_BLOCK * length), 0];
    row.bytes.set(stored);
    const changed = this.#changed.subarray(0, findChanges(row, above, this.#changed, this.simd));
    const isWhole = changed.length >= MOSTLY * this.#changed.length;
    if (isWhole) block.set(row.words, from);
    const to = isWhole ? from + length : writeSpans(row.words, above.words, changed, block, from);
    this.#rows.push({ block, from, to, isWhole });
    this.#bytes += 4 * (to - from);
    [this.#above, this.#row] = [row, above];
  }

  /** Plays the rows back, by patching one row. See `Readable`. */
  reader(): (y: number) => Row {
    const { words } = blankLine(this.rowBytes);
    const bytes = new Uint8Array(words.buffer, 0, this.rowBytes);
    const row = { bytes, view: viewOf(bytes), start: 0 };
    let next = 0;
    return (y) => {
      for (; next <= y; next++) {
        const { block, from, to, isWhole } = this.#rows[next];
        if (isWhole) words.set(block.subarray(from, to));
        else applySpans(block, from, to, words);
      }
      return row;
    };
  }
}
