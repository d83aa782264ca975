// What a rule makes of one pixel. Every quick loop, in script or in the kernel, must agree with this file.

import { BLACK, channelsOf, OPAQUE } from "../base/colors.js";
import type { ImageRule } from "../base/options.js";
import type { PixelTest } from "../grid/sink.js";
import { alphaOf, type PixelFormat, type Samples, toByte } from "./pixels.js";

/** The luma of white, by the Rec. 601 weights below. They are whole numbers, so no grey is rounded. */
const WHITE_LUMA = 255_000;
/** The least alpha that is not fully transparent. */
const ANY = Number.MIN_VALUE;

/** How far a pixel's luma, laid over white, is below 255. A step of luma is WHITE_LUMA. */
export function darknessOf(red: number, green: number, blue: number, alpha: number): number {
  return (WHITE_LUMA - 299 * red - 587 * green - 114 * blue) * alpha;
}

export function pixelTest({ by, threshold, invert, background = BLACK, tolerance = 0 }: ImageRule): PixelTest {
  const test = { byDarkness: false, least: tolerance + 1, background, alpha: OPAQUE, invert };
  if (by === "contrast") return test;
  if (by === "mask") return { ...test, alpha: ANY };
  if (by === "alpha") return { ...test, least: 0, alpha: threshold ?? ANY };
  const leastDarkness = 255 * WHITE_LUMA - Math.ceil((threshold ?? 128) * WHITE_LUMA) + 1;
  return { ...test, byDarkness: true, least: leastDarkness, alpha: 0 };
}

function cellOf(test: PixelTest, red: number, green: number, blue: number, alpha: number): number {
  const { byDarkness, least, background, invert } = test;
  if (byDarkness) return +(invert !== darknessOf(red, green, blue, alpha) > least - 1);
  const [r, g, b] = [red - (background & 255), green - ((background >> 8) & 255), blue - ((background >> 16) & 255)];
  return +(invert !== (Math.max(r, -r, g, -g, b, -b) > least - 1 && alpha >= test.alpha));
}

/** Returns a function that gives the cell of the pixel whose samples start at `at`. */
export function cellReader(format: PixelFormat, rule: ImageRule): (samples: Samples, at: number) => number {
  const { channels, max } = format;
  const [test, palette] = [pixelTest(rule), rule.palette ?? format.palette];
  if (palette) {
    return (samples, at) => {
      const [red, green, blue, alpha] = channelsOf(palette[samples[at]] ?? BLACK);
      // A mask goes by the index, whatever its colour.
      return rule.by === "mask" ? cellOf(test, samples[at], 0, 0, alpha) : cellOf(test, red, green, blue, alpha);
    };
  }
  const step = channels < 3 ? 0 : 1;
  const isRounded = rule.by === "brightness" || (rule.by === "alpha" && rule.threshold !== undefined);
  const scale = (sample: number): number => (isRounded ? Math.round((sample * 255) / max) : toByte(sample, max));
  return (samples, at) => {
    const red = samples[at];
    const green = samples[at + step];
    const blue = samples[at + 2 * step];
    const alpha = channels % 2 === 0 ? samples[at + channels - 1] : alphaOf(red, green, blue, format);
    if (max === 255) return cellOf(test, red, green, blue, alpha);
    return cellOf(test, scale(red), scale(green), scale(blue), scale(alpha));
  };
}
