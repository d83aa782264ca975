// One grid's passage through the kernel: rows go in, and results come out, by a small window.

import { allocate, type CellLimit, outOfMemory } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Progress } from "../base/types.js";
import { type FileSink, WINDOW_BYTES } from "../grid/sink.js";
import { giveBack, takeInstance } from "./instance.js";

/** Tile visits in a slice: a fraction of a millisecond, even before V8 has optimised the kernel. */
const SLICE = 8192;
const TILE_ROWS = 16;

export class Kernel implements FileSink {
  width = 0;
  height = 0;
  #wasm = takeInstance();
  window = new Uint8Array(0);
  #windowStart = 0;
  #expectedHeight: number | undefined;
  #running = false;

  constructor(readonly limit: CellLimit | undefined) {}

  open(width: number, height: number | undefined): void {
    this.width = width;
    this.#expectedHeight = height;
    this.#windowStart = this.#wasm.open(width, WINDOW_BYTES);
    this.#checkMemory();
  }

  push(cells: Uint8Array): void {
    const rows = cells.length / this.width;
    this.window.set(cells);
    this.#wasm.packRows(rows);
    this.height += rows;
    this.#checkMemory();
  }

  pushBits(bits: Uint8Array): void {
    this.window.set(bits);
    this.#wasm.packBits();
    this.height++;
    this.#checkMemory();
  }

  match(tokens: number, from: number, to: number, x: number): number {
    return this.#wasm.match(tokens, from, to, x);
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
    return new Uint32Array(this.window.buffer, this.#wasm.melted.value >>> 0, this.#wasm.hours.value).slice();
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
    this.#wasm = this.window = undefined as never;
  }

  *#unpack<T extends ArrayBufferView>(Type: new (length: number) => T, fill: (top: number) => number): Steps<T> {
    const cells = allocate(Type, this.width * this.height);
    const out = new Uint8Array(cells.buffer);
    const rowBytes = out.length / this.height;
    for (let top = 0; top < this.height; top += TILE_ROWS) {
      const pitch = fill(top);
      const bottom = Math.min(top + TILE_ROWS, this.height);
      for (let y = top, at = 0; y < bottom; y++, at += pitch) {
        out.set(this.window.subarray(at, at + rowBytes), y * rowBytes);
      }
      yield;
    }
    return cells;
  }

  #checkMemory(): void {
    if (this.#wasm.exhausted.value) throw outOfMemory();
    // Growing the memory detaches every view of it.
    if (this.window.length === 0) this.window = new Uint8Array(this.#wasm.memory.buffer, this.#windowStart);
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
