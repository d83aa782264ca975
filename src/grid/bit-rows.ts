import { allocate, type CellLimit } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Grid, Progress } from "../base/types.js";
import { bytesFor, packBits, unpackBits } from "./bits.js";
import { collect } from "./collect.js";
import type { FileSink } from "./sink.js";

/** A sink that needs no Wasm. It holds the rows at a bit a cell. */
export class BitRows implements FileSink {
  width = 0;
  rowsRead = 0;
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
    const row = this.#addRow();
    row.set(bits);
    // The bits past the last cell may be anything.
    row[row.length - 1] &= 0xff << (-this.width & 7);
  }

  /** Gives up the rows so far. */
  take(): Uint8Array[] {
    return this.#rows.splice(0);
  }

  toGrid(): Grid {
    return collect({ width: this.width, height: this.height, row: (y, cells) => unpackBits(this.#rows[y], cells) });
  }

  *sendTo(sink: FileSink): Steps {
    sink.open(this.width, this.height);
    for (const bits of this.#rows) {
      sink.pushBits(bits);
      yield;
    }
  }

  progress(): Progress {
    return { phase: "read", done: Math.max(this.height, this.rowsRead), total: this.#expectedHeight };
  }

  #addRow(): Uint8Array {
    const bits = allocate(Uint8Array, bytesFor(this.width));
    this.#rows.push(bits);
    return bits;
  }
}
