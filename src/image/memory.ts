// Pixels in memory, as a canvas or an image library gives them.

import { toBytes } from "../base/contents.js";
import { CheeseError, kindOf, show } from "../base/errors.js";
import { checkLimits } from "../base/limits.js";
import { type ImageRule, imageRule, readingLimit } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { GridWithWarnings, PixelValues, ReadOptions, Warning } from "../base/types.js";
import { WholeGrid } from "../grid/collect.js";
import type { RowSink } from "../grid/sink.js";
import { isBytes } from "../grid/values.js";
import { choose } from "./choose.js";
import { senderOf } from "./convert.js";
import { FOR_16_BITS, pictureOf } from "./identify.js";
import { HEAD_PIXELS, type Head, look, runsOf } from "./look.js";
import type { Picture } from "./pixels.js";
import { ImageRows } from "./rows.js";

export function* readPixels(pixels: PixelValues, sink: RowSink, given: ImageRule | undefined): Steps<Warning[]> {
  const picture = pictureOf(pixels);
  const { data } = pixels;
  checkLimits(picture.width, picture.height, sink.limit);
  sink.open(picture.width, picture.height);
  if (!isBytes(data)) return yield* readValues(data, new ImageRows(picture, given, sink), given !== undefined);
  const samples = toBytes(data);
  const choice = given ? { rule: given, warnings: [] } : choose(yield* look(picture, yield* headOf(picture, samples)));
  yield* senderOf(picture, choice.rule, sink)(samples);
  return choice.warnings;
}

/** The rows that would be held if the picture came from a file, so that both get the same rule. */
function* headOf({ width, height, format: { channels } }: Picture, samples: Uint8Array): Steps<Head> {
  const runEnd = runsOf(samples, channels);
  let blank = 1;
  for (let end = runEnd(0); end > blank; end = runEnd(blank - 1), yield) blank = end;
  const skipped = Math.max(0, Math.floor(blank / width) - 1);
  const bottom = Math.min(height, skipped + Math.floor(HEAD_PIXELS / width));
  return { samples: samples.subarray(skipped * width * channels, bottom * width * channels), skipped };
}

/** Values in any other kind of array must be checked. They may be fractions, which only an option tells apart. */
function* readValues(data: ArrayLike<number>, image: ImageRows, isExact: boolean): Steps<Warning[]> {
  const row = new Float64Array(image.picture.width * image.picture.format.channels);
  for (let at = 0; at < data.length; yield* image.push(row), yield) {
    for (let x = 0; x < row.length; x++, at++) {
      const value = data[at];
      if (!(typeof value === "number" && value >= 0 && value <= 255)) {
        const cause = kindOf(data) === "Uint16Array" ? `, so these are 16-bit pixels. ${FOR_16_BITS}` : "";
        throw new CheeseError("BAD_GRID", `data[${at}] must be a number from 0 to 255, not ${show(value)}${cause}`);
      }
      row[x] = isExact ? value : Math.round(value);
    }
  }
  return image.warnings;
}

/**
 * Makes a grid from pixels of 1 to 4 values each, such as a canvas's `ImageData`. Cheese is what stands out.
 * @throws `CheeseError` if the pixels are malformed or too many, or an option is wrong.
 * @example
 * const grid = gridFromImage({ width: 3, height: 1, channels: 1, data: [255, 0, 255] });
 * console.log(grid.data.join("")); // 010
 */
export function gridFromImage(image: PixelValues, options: ReadOptions = {}): GridWithWarnings {
  const sink = new WholeGrid(readingLimit(options));
  const warnings = finish(readPixels(image, sink, imageRule(options)));
  return { ...sink.grid, warnings };
}
