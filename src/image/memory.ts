// Pixels in memory, as a canvas or an image library gives them.

import { toBytes } from "../base/contents.js";
import { CheeseError, kindOf, show } from "../base/errors.js";
import { allocate, checkLimits } from "../base/limits.js";
import { type ImageRule, imageRule, readingLimit } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { GridWithWarnings, PixelValues, ReadOptions, Warning } from "../base/types.js";
import { viewOf } from "../grid/bits.js";
import { WholeGrid } from "../grid/collect.js";
import type { RowSink } from "../grid/sink.js";
import { isBytes } from "../grid/values.js";
import { choose, ruleOfPalette } from "./choose.js";
import { senderOf } from "./convert.js";
import { FOR_16_BITS, pictureOf } from "./identify.js";
import { bytesInRow, type Row } from "./pixels.js";

export function* readPixels(pixels: PixelValues, sink: RowSink, given: ImageRule | undefined): Steps<Warning[]> {
  const picture = pictureOf(pixels);
  const { data } = pixels;
  const { width, height } = picture;
  checkLimits(width, height, sink.limit);
  sink.open(width, height);
  const length = bytesInRow(picture);
  if (given && !isBytes(data)) {
    const send = senderOf(picture, given, sink);
    const row = new Float64Array(length);
    for (let at = 0; at < data.length; at += length) yield* send(readValues(data, at, row));
    return [];
  }

  const samples = isBytes(data) ? toBytes(data) : yield* roundedToBytes(data, length);
  const known = given ?? ruleOfPalette(picture.format);
  const view = viewOf(samples);
  const rowAt = (y: number): Row => ({ bytes: samples, view, start: y * length });
  const choice = known
    ? { rule: known, warnings: [] }
    : yield* choose({ ...picture, rows: height, reader: () => rowAt });
  yield* senderOf(picture, choice.rule, sink)(samples);
  return choice.warnings;
}

/** Values in any other kind of array must be checked. They may be fractions, which only an option tells apart. */
function readValues(data: ArrayLike<number>, start: number, values: Float64Array): Float64Array {
  for (let x = 0, at = start; x < values.length; x++, at++) {
    const value = data[at];
    if (!(typeof value === "number" && value >= 0 && value <= 255)) {
      const cause = kindOf(data) === "Uint16Array" ? `, so these are 16-bit pixels. ${FOR_16_BITS}` : "";
      throw new CheeseError("BAD_GRID", `data[${at}] must be a number from 0 to 255, not ${show(value)}${cause}`);
    }
    values[x] = value;
  }
  return values;
}

function* roundedToBytes(data: ArrayLike<number>, rowLength: number): Steps<Uint8Array> {
  const bytes = allocate(Uint8Array, data.length);
  const values = new Float64Array(rowLength);
  for (let at = 0; at < data.length; at += rowLength, yield) {
    readValues(data, at, values);
    for (let x = 0; x < rowLength; x++) bytes[at + x] = Math.round(values[x]);
  }
  return bytes;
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
