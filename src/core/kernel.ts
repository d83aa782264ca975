// One grid's passage through the kernel: rows go in, and results come out, by a small window.

import { allocate, type CellLimit, outOfMemory } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Progress } from "../base/types.js";
import { BATCH_CELLS, type FileSink } from "../grid/sink.js";
import { giveBack, takeInstance } from "./instance.js";

/** Tile visits in a slice: a fraction of a millisecond, even before V8 has optimised the kernel. */
const SLICE = 8192;
const TILE_ROWS = 16;

export class Kernel implements FileSink {
  width = 0;
  height = 0;
  #wasm = takeInstance();
  #bytes = new Uint8Array(this.#wasm.memory.buffer);
  #window = 0;
  #expectedHeight: number | undefined;
  #running = false;

  constructor(readonly limit: CellLimit | undefined) {}

  open(width: number, height: number | undefined): void {
    this.width = width;
    this.#expectedHeight = height;
    this.#window = this.#wasm.open(width, BATCH_CELLS);
    this.#checkMemory();
  }

  push(cells: Uint8Array): void {
    const rows = cells.length / this.width;
    this.#bytes.set(cells, this.#window);
    this.#wasm.packRows(rows);
    this.height += rows;
    this.#checkMemory();
  }

  scan(text: Uint8Array, separator: number): boolean {
    this.#bytes.set(text, this.#window);
    if (!this.#wasm.scanRow(separator)) return false;
    this.height++;
    this.#checkMemory();
    return true;
  }

  /** Floods the rows given so far, and then melts them unless `sides` is 0. */
  *run(sides: number, times: boolean): Steps {
    this.#wasm.start(sides, times);
    this.#checkMemory();
    this.#running = true;
    while (this.#wasm.run(SLICE)) yield;
    this.#checkMemory();
  }

  progress(): Progress {
    return this.#running
      ? { phase: "melt", done: this.#wasm.cellsMelted.value >>> 0, total: this.#wasm.cheese.value >>> 0 }
      : { phase: "read", done: this.height, total: this.#expectedHeight };
  }

  melted(): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.#bytes.buffer, this.#wasm.melted.value >>> 0, this.#wasm.hours.value).slice();
  }

  times(): Steps<Uint16Array<ArrayBuffer>> {
    return this.#unpack(Uint16Array, this.#wasm.unpackTimes);
  }

  outside(): Steps<Uint8Array<ArrayBuffer>> {
    return this.#unpack(Uint8Array, this.#wasm.unpackOutside);
  }

  close(): void {
    giveBack(this.#wasm);
    // An error's stack holds on to this object, and must not hold the memory too.
    this.#wasm = this.#bytes = undefined as never;
  }

  *#unpack<T extends ArrayBufferView>(Type: new (length: number) => T, fill: (top: number) => number): Steps<T> {
    const cells = allocate(Type, this.width * this.height);
    const out = new Uint8Array(cells.buffer);
    const rowBytes = out.length / this.height;
    for (let top = 0; top < this.height; top += TILE_ROWS) {
      const pitch = fill(top);
      const bottom = Math.min(top + TILE_ROWS, this.height);
      for (let y = top, at = this.#window; y < bottom; y++, at += pitch) {
        out.set(this.#bytes.subarray(at, at + rowBytes), y * rowBytes);
      }
      yield;
    }
    return cells;
  }

  #checkMemory(): void {
    if (this.#wasm.exhausted.value) throw outOfMemory();
    // Growing the memory detaches every view of it.
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.#wasm.memory.buffer);
  }
}

export function withKernel<T>(limit: CellLimit | undefined, use: (kernel: Kernel) => T): T {
  const kernel = new Kernel(limit);
  try {
    return use(kernel);
  } finally {
    kernel.close();
  }
}
