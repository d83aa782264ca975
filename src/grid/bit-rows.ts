import { allocate, type CellLimit } from "../base/limits.js";
import type { ComputedGrid, Progress } from "../base/types.js";
import { bytesFor, packBits, packedGrid, viewOf } from "./bits.js";
import { type FileSink, WINDOW_BYTES } from "./sink.js";

export const TOKEN_BYTES = 32;

/** Does what the kernel does for a reader, without Wasm, and holds the rows at a bit a cell. */
export class BitRows implements FileSink {
  width = 0;
  readonly window = new Uint8Array(WINDOW_BYTES);
  readonly #view = viewOf(this.window);
  readonly #rows: Uint8Array[] = [];
  #expectedHeight: number | undefined;

  constructor(readonly limit: CellLimit | undefined) {}

  get height(): number {
    return this.#rows.length;
  }

  open(width: number, height: number | undefined): void {
    this.width = width;
    this.#expectedHeight = height;
  }

  push(cells: Uint8Array): void {
    for (let at = 0; at < cells.length; at += this.width) packBits(cells.subarray(at, at + this.width), this.#addRow());
  }

  pushBits(bits: Uint8Array): void {
    this.#addRow().set(bits);
  }

  match(tokens: number, from: number, to: number, first: number): number {
    const { window, width } = this;
    const view = this.#view;
    let telling = 0;
    while (telling < TOKEN_BYTES && window[tokens + telling] === window[tokens + TOKEN_BYTES + telling]) telling++;
    const ofCheese = window[tokens + TOKEN_BYTES + telling];
    let [at, x] = [from, first];
    for (; x < width; x++) {
      const cell = ((window[at + telling] ^ ofCheese) - 1) >>> 31;
      const token = tokens + cell * TOKEN_BYTES;
      const length = window[token + TOKEN_BYTES - 1];
      if (length >= TOKEN_BYTES || at + length > to) break;
      let differing = 0;
      let i = 0;
      for (; i + 4 < length; i += 4) differing |= view.getInt32(at + i) ^ view.getInt32(token + i);
      if (differing | ((view.getInt32(at + i) ^ view.getInt32(token + i)) >> (32 - 8 * (length - i)))) break;
      window[x] = cell;
      at += length;
    }
    return ((at - from) << 16) | x;
  }

  toGrid(): ComputedGrid {
    return packedGrid(this.width, this.height, (y) => this.#rows[y]);
  }

  progress(): Progress {
    return { phase: "read", done: this.height, total: this.#expectedHeight };
  }

  #addRow(): Uint8Array {
    const bits = allocate(Uint8Array, bytesFor(this.width));
    this.#rows.push(bits);
    return bits;
  }
}
