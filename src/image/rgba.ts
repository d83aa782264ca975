import { toBytes } from "../base/contents.js";
import { CheeseError } from "../base/errors.js";
import { checkLimits, checkSize, PER_CELL_OUTPUT } from "../base/limits.js";
import { checkNames, IMAGE_OPTIONS, imageRule } from "../base/options.js";
import type { Grid, ImageOptions, Warning } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import { collect } from "../grid/collect.js";
import { isList } from "../grid/grids.js";
import { manyChannels } from "./channels.js";
import { ImageRows } from "./rows.js";

/** Makes a grid from RGBA pixels, such as a canvas's `ImageData`. Dark pixels are cheese. */
export function gridFromImage(
  image: { width: number; height: number; data: ArrayLike<number> },
  options: ImageOptions = {},
): Grid & { warnings: Warning[] } {
  checkNames(options, IMAGE_OPTIONS);
  const rule = imageRule(options);
  const { width, height, data } = image ?? {};
  checkSize(width, height);
  if (!isList(data) || data.length !== 4 * width * height) {
    throw new CheeseError(
      "BAD_GRID",
      `data must be ${4 * width * height} values: red, green, blue and alpha for each pixel`,
    );
  }
  checkLimits(width, height, PER_CELL_OUTPUT);
  const bytes = ArrayBuffer.isView(data) && data.byteLength === data.length ? toBytes(data) : undefined;
  const rows = new BitRows(PER_CELL_OUTPUT);
  const pixels = new ImageRows(rows, { width, height }, manyChannels(4, 255), rule);
  rows.open(width, height);
  for (let at = 0; at < data.length; at += 4 * width) {
    pixels.pushSamples(bytes?.subarray(at, at + 4 * width) ?? checkedChannels(data, at, 4 * width));
  }
  return { ...collect(rows.toGrid()), warnings: pixels.warnings() };
}

function checkedChannels(data: ArrayLike<number>, start: number, count: number): Float64Array {
  return new Float64Array(count).map((_, i) => {
    const value = data[start + i];
    if (typeof value === "number" && value >= 0 && value <= 255) return value;
    throw new CheeseError("BAD_GRID", `data[${start + i}] must be a number from 0 to 255`);
  });
}
