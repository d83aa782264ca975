import { CheeseError } from "../base/errors.js";
import { checkSize } from "../base/limits.js";
import { checkFlag, checkNames, checkRange } from "../base/options.js";
import type { Grid, ImageOptions } from "../base/types.js";
import { collect } from "./collect.js";
import { isList } from "./grids.js";

/** 1 if a pixel is cheese, and 0 if not. Each channel runs from 0 to 255. */
export type PixelRule = (red: number, green: number, blue: number, alpha: number) => number;

export function pixelRule(options: ImageOptions): PixelRule {
  checkNames(options, ["threshold", "invert"]);
  const { threshold = 128, invert = false } = options;
  checkRange("threshold", threshold, 256);
  checkFlag("invert", invert);
  // Rec. 601 luma over white, scaled to whole numbers so that a grey at the threshold is not below it.
  const bound = threshold * 255000;
  return (red, green, blue, alpha) => {
    const luma = (299 * red + 587 * green + 114 * blue) * alpha + 255000 * (255 - alpha);
    return +(luma < bound !== invert);
  };
}

/** Makes a grid from RGBA pixels, such as a canvas's `ImageData`. Dark pixels are cheese. */
export function gridFromImage(
  image: { width: number; height: number; data: ArrayLike<number> },
  options: ImageOptions = {},
): Grid {
  const isCheese = pixelRule(options);
  const { width, height, data } = image ?? {};
  checkSize(width, height);
  if (!isList(data) || data.length !== 4 * width * height) {
    throw new CheeseError(
      "BAD_GRID",
      `data must be ${4 * width * height} values: red, green, blue and alpha for each pixel`,
    );
  }
  if (!ArrayBuffer.isView(data) || data.byteLength !== data.length) checkChannels(data);
  const row = (y: number, cells: Uint8Array): void => {
    for (let x = 0, at = 4 * y * width; x < width; x++, at += 4) {
      cells[x] = isCheese(data[at], data[at + 1], data[at + 2], data[at + 3]);
    }
  };
  return collect({ width, height, row });
}

function checkChannels(data: ArrayLike<number>): void {
  for (let i = 0; i < data.length; i++) {
    if (typeof data[i] !== "number" || !(data[i] >= 0 && data[i] <= 255)) {
      throw new CheeseError("BAD_GRID", `data[${i}] must be a number from 0 to 255`);
    }
  }
}
