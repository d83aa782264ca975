// What a rule makes of one pixel. Every quick loop, in script or in the kernel, must agree with this file.

import type { ImageRule } from "../base/options.js";
import type { PixelTest } from "../grid/sink.js";
import { alphaAt, BLACK, type Color, channelsOf, type PixelFormat, type Samples, toByte } from "./pixels.js";

/** The luma of white, by the Rec. 601 weights below. They are whole numbers, so no grey is rounded. */
const WHITE_LUMA = 255_000;
/** The least alpha that is not fully clear. */
const ANY = Number.MIN_VALUE;

/** How far a pixel's luma, laid over white, is below 255. A step of luma is WHITE_LUMA. */
export function darknessOf(red: number, green: number, blue: number, alpha: number): number {
  return (WHITE_LUMA - 299 * red - 587 * green - 114 * blue) * alpha;
}

export function lumaOf(color: Color): number {
  return 255 - Math.ceil(darknessOf(color & 255, (color >> 8) & 255, (color >> 16) & 255, color >>> 24) / WHITE_LUMA);
}

export function pixelTest({ by, threshold, invert, ground = BLACK }: ImageRule): PixelTest {
  const byDarkness = by === "brightness";
  const leastDarkness = 255 * WHITE_LUMA - Math.ceil((threshold ?? 128) * WHITE_LUMA) + 1;
  if (byDarkness) return { byDarkness, least: leastDarkness, ground, alpha: 0, invert };
  if (by === "alpha") return { byDarkness, least: 0, ground, alpha: threshold ?? ANY, invert };
  return { byDarkness, least: threshold ?? 1, ground, alpha: by === "mask" ? ANY : 128, invert };
}

export function cellOf(test: PixelTest, red: number, green: number, blue: number, alpha: number): number {
  const { byDarkness, least, ground, invert } = test;
  if (byDarkness) return +(invert !== darknessOf(red, green, blue, alpha) > least - 1);
  const [r, g, b] = [red - (ground & 255), green - ((ground >> 8) & 255), blue - ((ground >> 16) & 255)];
  return +(invert !== (Math.max(r, -r, g, -g, b, -b) > least - 1 && alpha >= test.alpha));
}

/** Returns a function that gives the cell of the pixel whose samples start at `at`. */
export function cellReader(format: PixelFormat, rule: ImageRule): (samples: Samples, at: number) => number {
  const { channels, max, palette } = format;
  const test = pixelTest(rule);
  if (palette) {
    return (samples, at) => {
      const [red, green, blue, alpha] = channelsOf(palette[samples[at]] ?? BLACK);
      // A mask goes by the index, whatever its colour.
      return rule.by === "mask" ? cellOf(test, samples[at], 0, 0, alpha) : cellOf(test, red, green, blue, alpha);
    };
  }
  const step = channels < 3 ? 0 : 1;
  if (max === 255)
    return (samples, at) =>
      cellOf(test, samples[at], samples[at + step], samples[at + 2 * step], alphaAt(samples, at, format));
  const meetsThreshold = rule.by === "brightness" || (rule.by === "alpha" && rule.threshold !== undefined);
  const scale = (sample: number): number => (meetsThreshold ? Math.round((sample * 255) / max) : toByte(sample, max));
  return (samples, at) => {
    const alpha = scale(alphaAt(samples, at, format));
    return cellOf(test, scale(samples[at]), scale(samples[at + step]), scale(samples[at + 2 * step]), alpha);
  };
}
