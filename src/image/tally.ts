// What can be told of a picture's pixels before its background is known.

import { BLACK, type Color, contrast, isOpaque } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import type { Readable } from "./pixels.js";
import { type Density, sampleRows } from "./sample.js";

export interface Tally {
  /** The share of the pixels that are transparent, and the greatest alpha among those. */
  transparent: number;
  greatestAlpha: number;
  /** How many opaque colours there are, as far as the third. */
  colors: number;
  /** The least and the greatest contrast of those to black. */
  darkest: number;
  brightest: number;
}

export function* tallyOf(picture: Readable, density: Density): Steps<Tally> {
  const colors: Color[] = [];
  let [all, transparent, greatestAlpha, darkest, brightest] = [0, 0, 0, 255, 0];
  yield* sampleRows(picture, density, (patches) => {
    all += picture.width;
    for (const { color, pixels } of patches) {
      if (isOpaque(color)) {
        if (colors.length < 3 && color !== colors[0] && color !== colors[1]) colors.push(color);
        darkest = Math.min(darkest, contrast(color, BLACK));
        brightest = Math.max(brightest, contrast(color, BLACK));
      } else {
        transparent += pixels;
        greatestAlpha = Math.max(greatestAlpha, color >>> 24);
      }
    }
  });
  return { transparent: transparent / all, greatestAlpha, colors: colors.length, darkest, brightest };
}
