// The loops that turn a row of samples into cells.

import type { ImageRule } from "../base/options.js";
import { viewOf } from "../grid/bits.js";
import { notZero, type PixelTest, type Simd } from "../grid/sink.js";
import { type CellAt, cellReader, type PixelFormat, pixelTest, type Samples } from "./rule.js";

/** Pixels in a call. Given a whole row, V8 may compile the loop during its first call, and keep that slower code. */
const RUN = 256;

/** Fills `cells` with 0 and 1, from the samples of as many pixels. */
export type Converter = (samples: Samples, cells: Uint8Array) => void;

export function converterOf(format: PixelFormat, rule: ImageRule, simd?: Simd): Converter {
  const { channels, max, clear } = format;
  const cellAt = cellReader(format, rule);
  const test = pixelTest(rule);
  let lookUp: Converter | undefined;
  let pixelsSoFar = 0;
  return (samples, cells) => {
    pixelsSoFar += cells.length;
    const fitsWord = channels > 1 && samples instanceof Uint8Array;
    // A table is not worth making for fewer pixels than it has entries.
    if (channels === 1 && pixelsSoFar > max && (samples instanceof Uint8Array || samples instanceof Uint16Array)) {
      lookUp ??= byTable(max, cellAt, simd);
      lookUp(samples, cells);
    } else if (fitsWord && simd && !clear) {
      simd.convertPixels(samples, channels, test, cells);
    } else {
      const done = fitsWord ? convertWords(samples, format, test, cells) : 0;
      for (let x = done; x < cells.length; x++) cells[x] = cellAt(samples, x * channels);
    }
  };
}

/** A pixel of one sample has few values, so its cell is looked up. */
function byTable(max: number, cellAt: CellAt, simd?: Simd): Converter {
  const table = new Uint8Array(max + 1).map((_, sample) => cellAt([sample], 0));
  const bits = new Uint8Array(32);
  for (let sample = 0; sample < 256; sample++) bits[sample >> 3] |= table[sample] << (sample & 7);
  return (samples, cells) => {
    if (simd && samples instanceof Uint8Array) simd.convertBytes(samples, bits, cells);
    else for (let x = 0; x < cells.length; x++) cells[x] = table[samples[x]];
  };
}

/** Converts pixels of 2 to 4 bytes, but for a last one whose word would pass the end. Returns how many that is. */
function convertWords(bytes: Uint8Array, format: PixelFormat, test: PixelTest, cells: Uint8Array): number {
  const view = viewOf(bytes);
  const count = format.channels === 4 ? cells.length : cells.length - 1;
  for (let x = 0; x < count; x += RUN) convertRun(view, format, test, cells, x, Math.min(x + RUN, count));
  return count;
}

/** Reads each pixel as one word, with no branch on its value, which a photograph would defeat. */
function convertRun(
  view: DataView,
  format: PixelFormat,
  test: PixelTest,
  cells: Uint8Array,
  from: number,
  to: number,
): void {
  const { channels, clear } = format;
  const { 0: red, 1: green, 2: blue } = test.weights;
  const { ground } = test;
  const limit = (Math.ceil(test.limit) - 255 * ground) | 0;
  const flip = test.invert ? 1 : 0;
  const clearColor = clear ? clear[0] | (clear[1] << 8) | (clear[2] << 16) : -1;
  for (let x = from; x < to; x++) {
    let rgba = view.getInt32(x * channels, true);
    if (channels === 2) rgba = Math.imul(rgba & 255, 0x010101) | ((rgba >> 8) << 24);
    if (channels === 3) rgba = (rgba & 0xffffff) | (-notZero((rgba & 0xffffff) ^ clearColor) << 24);
    const color =
      Math.imul(red, rgba & 255) + Math.imul(green, (rgba >> 8) & 255) + Math.imul(blue, (rgba >> 16) & 255);
    cells[x] = flip ^ ((Math.imul(color - ground, rgba >>> 24) - limit) >>> 31);
  }
}

/** Reads `count` samples of `depth` bits, stored as PNG and netpbm store them: the highest bits first. */
export function samplesOf(row: Uint8Array, depth: number, count: number): Samples {
  if (depth === 8) return row;
  const samples = depth < 8 ? new Uint8Array(count) : new Uint16Array(count);
  const max = (1 << depth) - 1;
  if (depth === 16) for (let i = 0; i < count; i++) samples[i] = (row[2 * i] << 8) | row[2 * i + 1];
  else
    for (let i = 0, bit = 0; i < count; i++, bit += depth)
      samples[i] = (row[bit >> 3] >> (8 - depth - (bit & 7))) & max;
  return samples;
}
