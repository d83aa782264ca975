// The rule for images: which pixels are cheese.

import type { ImageRule } from "../base/options.js";
import type { PixelTest } from "../grid/sink.js";

export type Samples = ArrayLike<number>;
/** Red, green, blue and alpha, each from 0 to 255. */
export type Color = [number, number, number, number];

export interface PixelFormat {
  /** Grey or an index; grey and alpha; red, green and blue; or those and alpha. */
  channels: number;
  /** The greatest sample. */
  max: number;
  /** Where there is no alpha: the samples of the one colour that is clear. */
  clear?: number[] | undefined;
  /** The colour of each index. One past its end is black. */
  palette?: Color[] | undefined;
}

export const AS_MASK: ImageRule = { by: "mask", invert: false };
export const BLACK: Color = [0, 0, 0, 255];
export const WHITE: Color = [255, 255, 255, 255];

/** The luma of white, by the Rec. 601 weights below. They are whole numbers, so a grey at the threshold is not below it. */
const WHITE_LUMA = 255_000;

/** The whole rule. Every loop, in script or in the kernel, applies this test. */
export function pixelTest({ by, threshold, invert }: ImageRule): PixelTest {
  switch (by) {
    case "brightness":
      return { weights: [299, 587, 114], ground: WHITE_LUMA, limit: (threshold ?? 128) * WHITE_LUMA, invert };
    case "mask":
      // The level is below 0 where neither the colour nor the alpha is 0.
      return { weights: [-1, -1, -1], ground: 0, limit: 0, invert };
    case "alpha":
      // The level is alpha - 255, and it is air that is below the threshold.
      return { weights: [0, 0, 0], ground: -1, limit: (threshold ?? 1) - 255, invert: !invert };
  }
}

/** Gives the cell of the pixel whose samples start at `at`. */
export type CellAt = (samples: Samples, at: number) => number;

/** The rule for one pixel of any format. The quick loops must agree with this. */
export function cellReader({ channels, max, clear, palette }: PixelFormat, rule: ImageRule): CellAt {
  const { weights, ground, limit, invert } = pixelTest(rule);
  const [red, green, blue] = weights;
  const cellOf = (r: number, g: number, b: number, alpha: number): number =>
    +invert ^ +((red * r + green * g + blue * b) * alpha + ground * (255 - alpha) < limit);

  if (palette) {
    return (samples, at) => {
      const [r, g, b, alpha] = palette[samples[at]] ?? BLACK;
      // A mask goes by the index, whatever its colour.
      return rule.by === "mask" ? cellOf(samples[at], 0, 0, alpha) : cellOf(r, g, b, alpha);
    };
  }

  const hasThreshold = rule.by === "brightness" || rule.threshold !== undefined;
  const toByte = (sample: number): number => {
    // With no threshold, a sample that is not 0 must not become 0.
    if (!hasThreshold) return +(sample > 0);
    return max === 255 ? sample : Math.round((sample * 255) / max);
  };
  const step = channels < 3 ? 0 : 1;
  return (samples, at) => {
    const r = samples[at];
    const g = samples[at + step];
    const b = samples[at + 2 * step];
    const isClear = clear !== undefined && r === clear[0] && g === clear[step] && b === clear[2 * step];
    const alpha = channels % 2 === 0 ? samples[at + channels - 1] : max * +!isClear;
    return cellOf(toByte(r), toByte(g), toByte(b), toByte(alpha));
  };
}
