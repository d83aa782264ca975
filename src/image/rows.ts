// An image on its way to a sink. It sees every row, and so can tell when the rule was probably the wrong one.

import type { ImageRule } from "../base/options.js";
import type { Warning } from "../base/types.js";
import { viewOf } from "../grid/bits.js";
import type { FileSink } from "../grid/sink.js";
import { type Converter, type PixelFormat, type Samples, samplesOf } from "./pixels.js";

const AIR_SEEN = 1;
const CHEESE_SEEN = 2;
const BOTH_SEEN = 3;

function kindsIn(cells: Uint8Array): number {
  return cells[0] ? CHEESE_SEEN | +cells.includes(0) : AIR_SEEN | (+cells.includes(1) * CHEESE_SEEN);
}

/** Whether every pixel repeats the one before. Bytes go four at a time, since a canvas is often mostly blank. */
function isOnePixel(samples: Samples, channels: number): boolean {
  let i = channels;
  if (samples instanceof Uint8Array) {
    const view = viewOf(samples);
    for (const last = samples.length - 4; i <= last && view.getInt32(i, true) === view.getInt32(i - channels, true); )
      i += 4;
  }
  while (i < samples.length && samples[i] === samples[i - channels]) i++;
  return i >= samples.length;
}

export class ImageRows {
  readonly #convert: Converter;
  readonly #convertAsMask: Converter;
  /** For an image of one bit a pixel, where one value is cheese and the other air: which is air. */
  readonly #airBit: number | undefined;
  readonly #cells: Uint8Array;
  #y = 0;
  #edgeCells = 0;
  #edgeCheese = 0;
  #seen = 0;
  #seenAsMask = 0;
  #firstPixel: number[] | undefined;
  #varied = false;

  constructor(
    readonly sink: FileSink,
    readonly size: { width: number; height: number },
    readonly format: PixelFormat,
    readonly rule: ImageRule,
  ) {
    this.#convert = format.converter(rule, sink.simd);
    this.#convertAsMask = format.converter({ ...rule, mask: true, alpha: false }, sink.simd);
    const table = new Uint8Array(2);
    if (format.max === 1) this.#convert([0, 1], table);
    this.#airBit = table[0] === table[1] ? undefined : table[0];
    // With room to spare, so that `invert` can work in whole words.
    this.#cells = new Uint8Array(new ArrayBuffer(size.width + 3), 0, size.width);
  }

  /** Takes a row as a file stores it. */
  pushStored(row: Uint8Array, depth: number): void {
    if (depth !== 1 || this.#airBit === undefined) {
      this.pushSamples(samplesOf(row, depth, this.size.width * this.format.channels));
      return;
    }
    const bits = this.#airBit ? invert(row, this.#cells.subarray(0, row.length)) : row;
    this.#countEdge((x) => (bits[x >> 3] >> (~x & 7)) & 1);
    this.sink.pushBits(bits);
  }

  pushSamples(samples: Samples): void {
    this.convert(samples, this.#cells);
    this.pushCells(this.#cells);
  }

  /** Takes a row that `convert` has made. */
  pushCells(cells: Uint8Array): void {
    this.#countEdge((x) => cells[x]);
    this.sink.push(cells);
  }

  /** Makes cells of some pixels, from anywhere in the image. */
  convert(samples: Samples, cells: Uint8Array): void {
    this.#convert(samples, cells);
    if (this.#seen === BOTH_SEEN) return;
    const { channels } = this.format;
    this.#firstPixel ??= Array.from({ length: channels }, (_, i) => samples[i]);
    const same = this.#firstPixel.every((sample, i) => sample === samples[i]) && isOnePixel(samples, channels);
    if (same && this.#seen) return;
    const asMask = new Uint8Array(cells.length);
    this.#convertAsMask(samples, asMask);
    this.#varied ||= !same;
    this.#seen |= kindsIn(cells);
    this.#seenAsMask |= kindsIn(asMask);
  }

  warnings(): Warning[] {
    const { mask, invert, alpha } = this.rule;
    if (alpha && this.#seen === (invert ? AIR_SEEN : CHEESE_SEEN)) {
      return [{ message: "no pixel of the image is fully clear: it may need to be read by brightness, without alpha" }];
    }
    if (this.#varied && this.#seen !== BOTH_SEEN) {
      const flat = `the image is not all one value, yet it has no ${this.#seen === AIR_SEEN ? "cheese" : "air"}`;
      if (alpha) return [{ message: `${flat}: every pixel is fully clear` }];
      if (this.#seenAsMask === BOTH_SEEN) return [{ message: `${flat}: it may be a mask`, option: "mask" }];
      return [{ message: `${flat}: it may need ${mask ? "to be read by brightness" : "another threshold"}` }];
    }
    if (2 * this.#edgeCheese <= this.#edgeCells) return [];
    const edge = `${this.#edgeCheese < this.#edgeCells ? "most of the" : "the image's whole"} edge is cheese`;
    if (invert) return [{ message: `${edge}: it may have been inverted needlessly` }];
    return [{ message: `${edge}: it may need inverting`, option: "invert" }];
  }

  #countEdge(cellAt: (x: number) => number): void {
    const { width, height } = this.size;
    const step = this.#y === 0 || this.#y === height - 1 ? 1 : Math.max(1, width - 1);
    for (let x = 0; x < width; x += step, this.#edgeCells++) this.#edgeCheese += cellAt(x);
    this.#y++;
  }
}

function invert(bits: Uint8Array, into: Uint8Array): Uint8Array {
  const words = new Int32Array(into.buffer, 0, (bits.length + 3) >> 2);
  into.set(bits);
  for (let i = 0; i < words.length; i++) words[i] = ~words[i];
  return into;
}
