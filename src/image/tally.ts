// What can be told of a picture's pixels before its background is known.

import { BLACK, type Color, contrast, isOpaque } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import type { Readable } from "./pixels.js";
import { type Density, type Patch, sampleRows } from "./sample.js";

export interface Tally {
  /** The share of the pixels that are transparent, and the greatest alpha among those. */
  transparent: number;
  greatestAlpha: number;
  /** The opaque colours, as far as the third. */
  colors: Color[];
  /** The share of the pixels that have the second of those. */
  second: number;
  /** The least and the greatest contrast of an opaque pixel to black. */
  darkest: number;
  brightest: number;
}

/** Stops early, with the rest untold, once `enough` of the picture is known to be transparent, and some opaque. */
export function* tallyOf(picture: Readable, density: Density, enough = Infinity): Steps<Tally> {
  const colors: Color[] = [];
  let [all, transparent, second, greatestAlpha, darkest, brightest] = [0, 0, 0, 0, 255, 0];
  const take = (patches: Patch[]): void => {
    for (const { color, pixels } of patches) {
      all += pixels;
      if (isOpaque(color)) {
        if (colors.length < 3 && color !== colors[0] && color !== colors[1]) colors.push(color);
        if (color === colors[1]) second += pixels;
        const level = contrast(color, BLACK);
        darkest = Math.min(darkest, level);
        brightest = Math.max(brightest, level);
      } else {
        transparent += pixels;
        greatestAlpha = Math.max(greatestAlpha, color >>> 24);
      }
    }
  };
  const most = enough * density.rowShare * picture.width * picture.rows;
  yield* sampleRows(picture, density, take, () => transparent >= most && colors.length > 0);
  return { transparent: transparent / all, greatestAlpha, colors, second: second / all, darkest, brightest };
}
