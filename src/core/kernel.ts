// One grid's passage through the kernel: rows go in, and results come out, by a small window.
// src/grid/sink.ts says who may use that window, and for how long.

import { allocate, type CellLimit, MAX_HOURS, outOfMemory } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Left, Progress } from "../base/types.js";
import { bytesFor, leftOf } from "../grid/bits.js";
import { type FileSink, type PixelTest, type Simd, VECTOR_BYTES, WINDOW_BYTES } from "../grid/sink.js";
import { giveBack, takeInstance } from "./instance.js";

/** Tile visits in a slice: a fraction of a millisecond, even before V8 has optimised the kernel. */
const SLICE = 8192;
/** Wider values are converted this many bytes at a time, so that they stay in the cache. */
const PIECE = 32768;
/** About how much of a melt with `times` is spent on moving those out. */
const UNPACKING = 0.3;
export const TILE_SIDE = 16;

export class Kernel implements FileSink, Simd {
  readonly simd: Simd = this;
  width = 0;
  rowsRead = 0;
  height = 0;
  #wasm = takeInstance();
  window = new Uint8Array(0);
  #windowStart = 0;
  #expectedHeight: number | undefined;
  #running = false;
  /** The share of the work that is still to be done once all has melted. */
  #unpacking = 0;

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

  adler32(bytes: Uint8Array, before: number): number {
    let sum = before;
    for (let at = 0; at < bytes.length; at += PIECE) {
      const piece = bytes.subarray(at, at + PIECE);
      this.window.set(piece);
      sum = this.#wasm.adler32(piece.length, sum);
    }
    return sum;
  }

  findChanges(row: Uint8Array, above: Uint8Array, changed: Uint16Array): number {
    let found = 0;
    for (let at = 0; at < row.length; at += PIECE) {
      const piece = row.subarray(at, at + PIECE);
      this.window.set(piece);
      this.window.set(above.subarray(at, at + PIECE), PIECE);
      const count = this.#wasm.findChanges(piece.length / VECTOR_BYTES, PIECE, at / VECTOR_BYTES);
      changed.set(new Uint16Array(this.window.buffer, this.#windowStart, count), found);
      found += count;
    }
    return found;
  }

  convertBytes(values: Uint8Array, table: Uint8Array, cells: Uint8Array): void {
    this.#convert(values, 1, cells, (count) => {
      this.window.set(table, PIECE);
      this.#wasm.convertBytes(count, PIECE);
    });
  }

  convertNumbers(values: Uint8Array, size: number, isFloat: boolean, isSigned: boolean, cells: Uint8Array): boolean {
    let allCells = true;
    this.#convert(values, size, cells, (count) => {
      if (!this.#wasm.convertNumbers(count, size, isFloat) && isSigned) allCells = false;
    });
    return allCells;
  }

  convertPixels(samples: Uint8Array, channels: number, test: PixelTest, cells: Uint8Array): void {
    const { byDarkness, least, background, alpha, invert } = test;
    this.#convert(samples, channels, cells, (count) => {
      if (channels < 4) this.#wasm.widenPixels(count, channels);
      if (byDarkness) this.#wasm.convertDark(count, least, invert);
      else this.#wasm.convertDistant(count, background, least, Math.ceil(alpha), invert);
    });
  }

  /** Ends the rows. */
  start(sides: number, times = false, overview = false): void {
    this.#wasm.start(sides, times, overview);
    this.#checkMemory();
    this.#running = true;
    this.#unpacking = times ? UNPACKING : 0;
  }

  /** Melts to the end of hour `until`. With `andFlood`, outside air then fills all that is open to it. */
  *run(until: number, andFlood: boolean): Steps {
    while (this.#wasm.run(SLICE, Math.min(until, MAX_HOURS), andFlood)) yield;
    this.#checkMemory();
  }

  get hours(): number {
    return this.#wasm.hours.value;
  }

  /** Cells of cheese at the start. */
  get cheese(): number {
    return this.#wasm.cheese.value >>> 0;
  }

  get cellsMelted(): number {
    return this.#wasm.cellsMelted.value >>> 0;
  }

  progress(): Progress {
    if (!this.#running)
      return { phase: "read", done: Math.max(this.height, this.rowsRead), total: this.#expectedHeight };
    return { phase: "melt", done: Math.floor(this.cellsMelted * (1 - this.#unpacking)), total: this.cheese };
  }

  /** Fills `states` from some cells of a row, as assembly/view.ts describes. */
  sample(left: number, y: number, step: number, states: Uint8Array): void {
    const at = this.#wasm.sample(left, y, step, states.length);
    states.set(this.window.subarray(at, at + states.length));
  }

  melted(): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.window.buffer, this.#wasm.melted.value >>> 0, this.hours).slice();
  }

  times(): Steps<Uint16Array<ArrayBuffer>> {
    return this.#unpack(Uint16Array, (top) => {
      this.#unpacking = UNPACKING * (1 - Math.min(1, (top + TILE_SIDE) / this.height));
      return this.#wasm.unpackTimes(top);
    });
  }

  /** 1 for outside air or, with `invert`, for all else. */
  outside(invert: boolean): Steps<Uint8Array<ArrayBuffer>> {
    return this.#unpack(Uint8Array, (top) => this.#wasm.unpackOutside(top, invert));
  }

  /** `width` and `height` are in tiles. */
  overview(width: number, height: number): Steps<Uint16Array<ArrayBuffer>> {
    return this.#unpack(Uint16Array, this.#wasm.unpackOverview, width, height);
  }

  /** The cheese that is left. */
  *left(): Steps<Left> {
    const { width, height } = this;
    return leftOf({ width, height, bits: yield* this.#unpack(Uint8Array, this.#wasm.unpackLeft, bytesFor(width)) });
  }

  close(): void {
    giveBack(this.#wasm);
    // An error's stack holds on to this object, and must not hold the memory too.
    this.#wasm = this.window = undefined as never;
  }

  /** Passes values of `size` bytes through the window, where `convert` turns them into cells. */
  #convert(values: Uint8Array, size: number, cells: Uint8Array, convert: (count: number) => void): void {
    const most = Math.floor(PIECE / size);
    for (let at = 0; at < cells.length; at += most) {
      const count = Math.min(most, cells.length - at);
      this.window.set(values.subarray(at * size, (at + count) * size));
      convert(count);
      cells.set(this.window.subarray(0, count), at);
    }
  }

  *#unpack<T extends ArrayBufferView>(
    Type: new (length: number) => T,
    fill: (top: number) => number,
    width = this.width,
    height = this.height,
  ): Steps<T> {
    const cells = allocate(Type, width * height);
    const out = new Uint8Array(cells.buffer);
    const rowBytes = out.length / height;
    for (let top = 0; top < height; top += TILE_SIDE) {
      const pitch = fill(top);
      const bottom = Math.min(top + TILE_SIDE, height);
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
