// The rule for images: which pixels are cheese.

import type { ImageRule } from "../base/options.js";
import type { PixelTest, Simd } from "../grid/sink.js";

export type Samples = ArrayLike<number>;
/** Fills `cells` from the samples of as many pixels. */
export type Converter = (samples: Samples, cells: Uint8Array) => void;
/** Red, green, blue and alpha, each from 0 to 255. */
export type Color = [number, number, number, number];

export interface PixelFormat {
  channels: number;
  /** The greatest sample. */
  max: number;
  converter(rule: ImageRule, simd?: Simd): Converter;
}

/** Rec. 601 luma over white is scaled by this to a whole number, so a grey at the threshold is not below it. */
const LUMA_SCALE = 255_000;
const RED = 299;
const GREEN = 587;
const BLUE = 114;

/** 1 or 0. The sign bit stands for a comparison, which would be a branch. */
export function isDark(threshold: number, red: number, green: number, blue: number, alpha: number): number {
  const luma = (RED * red + GREEN * green + BLUE * blue) * alpha + LUMA_SCALE * (255 - alpha);
  return Math.floor(luma - threshold * LUMA_SCALE) >>> 31;
}

/** The whole rule for pixels of bytes, rearranged for the kernel so that it needs one product. */
export function pixelTest({ threshold, invert, mask, alpha }: ImageRule): PixelTest {
  if (alpha) return { weights: [0, 0, 0], base: 1, limit: 0, invert };
  if (mask) return { weights: [1, 1, 1], base: 0, limit: 0, invert };
  const limit = 255 * LUMA_SCALE - Math.ceil(threshold * LUMA_SCALE);
  return { weights: [-RED, -GREEN, -BLUE], base: LUMA_SCALE, limit, invert };
}

export function toByte(sample: number, max: number): number {
  return max === 255 ? sample : Math.round((sample * 255) / max);
}

/** Pixels of one sample, a grey or an index, whose cells are looked up. */
export function oneChannel(max: number, colorOf: (sample: number) => Color): PixelFormat {
  const converter = ({ threshold, invert, mask, alpha }: ImageRule, simd?: Simd): Converter => {
    const table = new Uint8Array(max + 1).map((_, sample) => {
      const color = colorOf(sample);
      if (alpha) return +invert ^ +(color[3] > 0);
      return +invert ^ (mask ? +(sample > 0 && color[3] > 0) : isDark(threshold, ...color));
    });
    const bits = new Uint8Array(32);
    for (let sample = 0; sample < 256; sample++) bits[sample >> 3] |= table[sample] << (sample & 7);
    return (samples, cells) => {
      if (simd && samples instanceof Uint8Array) simd.convertBytes(samples, bits, cells);
      else for (let x = 0; x < cells.length; x++) cells[x] = table[samples[x]];
    };
  };
  return { channels: 1, max, converter };
}

export function grey(level: number, alpha = 255): Color {
  return [level, level, level, alpha];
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
