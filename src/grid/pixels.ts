// The rule for images: which pixels are cheese.

import type { ImageRule } from "../base/options.js";
import { viewOf } from "./bits.js";

export interface PixelFormat {
  /** Grey or an index; grey and alpha; red, green and blue; or those and alpha. */
  channels: number;
  /** The greatest sample. */
  max: number;
  /** For an indexed image: red, green, blue and alpha for every index. */
  palette?: Uint8Array;
  /** The samples of the one colour that is clear, where there is no alpha. */
  clear?: number[];
}

export type Samples = ArrayLike<number>;
/** Fills `cells` from the samples of as many pixels. */
export type Converter = (samples: Samples, cells: Uint8Array) => void;

/** Rec. 601 luma over white is scaled by this to a whole number, so a grey at the threshold is not below it. */
const LUMA_SCALE = 255_000;

/** The sign bit stands for a comparison, which would be a branch. */
function isDark(red: number, green: number, blue: number, alpha: number, bound: number): number {
  return Math.floor((299 * red + 587 * green + 114 * blue) * alpha + LUMA_SCALE * (255 - alpha) - bound) >>> 31;
}

function byChannels({ channels, max, clear = [] }: PixelFormat, { threshold, invert, mask }: ImageRule): Converter {
  const bound = Math.ceil(threshold * LUMA_SCALE);
  const green = channels < 3 ? 0 : 1;
  const toByte = (sample: number): number => (max === 255 ? sample : Math.round((sample * 255) / max));
  const cellAt = (samples: Samples, at: number): number => {
    const r = samples[at];
    const g = samples[at + green];
    const b = samples[at + 2 * green];
    const isClear = clear.length > 0 && r === clear[0] && g === clear[green] && b === clear[2 * green];
    const a = channels % 2 === 0 ? samples[at + channels - 1] : isClear ? 0 : max;
    return +invert ^ (mask ? +(a > 0 && r + g + b > 0) : isDark(toByte(r), toByte(g), toByte(b), toByte(a), bound));
  };
  return (samples, cells) => {
    if (samples instanceof Uint8Array) convertRuns(samples, cells, channels, cellAt);
    else for (let x = 0; x < cells.length; x++) cells[x] = cellAt(samples, x * channels);
  };
}

/** A pixel of bytes fits a word, so one that repeats its neighbour costs a single comparison. */
function convertRuns(
  samples: Uint8Array,
  cells: Uint8Array,
  channels: number,
  cellAt: (samples: Samples, at: number) => number,
): void {
  const view = viewOf(samples);
  const lastWord = samples.length - 4;
  let cell = 0;
  for (let x = 0, at = 0, before = 0, end = cells.length; x < end; x++, at += channels) {
    const word = at <= lastWord ? view.getInt32(at, true) : ~before;
    if (word !== before || x === 0) cell = cellAt(samples, at);
    before = word;
    cells[x] = cell;
  }
}

/** The cell for every sample of an image with one channel. */
export function tableFor(format: PixelFormat, rule: ImageRule): Uint8Array {
  const { max, palette } = format;
  const table = new Uint8Array(max + 1);
  if (!palette)
    byChannels(format, rule)(
      new Uint16Array(max + 1).map((_, sample) => sample),
      table,
    );
  else if (!rule.mask) byChannels({ channels: 4, max: 255 }, rule)(palette, table);
  else return table.map((_, index) => +(index > 0 && palette[4 * index + 3] > 0) ^ +rule.invert);
  return table;
}

export function converterFor(format: PixelFormat, rule: ImageRule): Converter {
  if (format.channels > 1) return byChannels(format, rule);
  const table = tableFor(format, rule);
  return (samples, cells) => lookUp(table, samples, cells);
}

/** Bytes are read and written four at a time, since V8 checks the bounds of each access. */
function lookUp(table: Uint8Array, samples: Samples, cells: Uint8Array): void {
  let x = 0;
  if (samples instanceof Uint8Array) {
    const from = viewOf(samples);
    const to = viewOf(cells);
    for (const last = cells.length - 4; x <= last; x += 4) {
      const four = from.getInt32(x, true);
      const low = table[four & 255] | (table[(four >> 8) & 255] << 8);
      to.setInt32(x, low | (table[(four >> 16) & 255] << 16) | (table[four >>> 24] << 24), true);
    }
  }
  for (; x < cells.length; x++) cells[x] = table[samples[x]];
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
