// RGBA pixels in memory, as a canvas gives them.

import { toBytes } from "../base/contents.js";
import { CheeseError, kindOf } from "../base/errors.js";
import { checkLimits, checkSize, PER_CELL_OUTPUT } from "../base/limits.js";
import { checkNames, IMAGE_OPTIONS, type ImageRule, imageRule } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { Grid, ImageOptions, Warning } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import type { FileSink } from "../grid/sink.js";
import { isBytes, isList } from "../grid/values.js";
import { manyChannels } from "./channels.js";
import { ImageRows } from "./rows.js";

interface Rgba {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

/** Any other array of this length is more likely a grid with a wrong size. */
export function isImageData(source: unknown): source is Rgba {
  const { width, height, data } = (source ?? {}) as Rgba;
  return kindOf(data) === "Uint8ClampedArray" && data.length === 4 * Number(width) * Number(height);
}

export function* readRgba(image: Rgba, sink: FileSink, rule: ImageRule): Steps<Warning[]> {
  const { width, height, data } = image ?? {};
  checkSize(width, height);
  if (!isList(data) || data.length !== 4 * width * height) {
    throw new CheeseError(
      "BAD_GRID",
      `data must be ${4 * width * height} values: red, green, blue and alpha for each pixel`,
    );
  }
  checkLimits(width, height, sink.limit);
  sink.open(width, height);
  const bytes = isBytes(data) ? toBytes(data) : undefined;
  const pixels = new ImageRows(sink, { width, height }, manyChannels(4, 255), rule);
  for (let at = 0; at < data.length; at += 4 * width, yield) {
    pixels.pushSamples(bytes?.subarray(at, at + 4 * width) ?? checkedChannels(data, at, 4 * width));
  }
  return pixels.warnings();
}

/** Makes a grid from RGBA pixels, such as a canvas's `ImageData`. Dark pixels are cheese. */
export function gridFromImage(image: Rgba, options: ImageOptions = {}): Grid & { warnings: Warning[] } {
  checkNames(options, IMAGE_OPTIONS);
  const rows = new BitRows(PER_CELL_OUTPUT);
  const warnings = finish(readRgba(image, rows, imageRule(options)));
  return { ...rows.toGrid(), warnings };
}

function checkedChannels(data: ArrayLike<number>, start: number, count: number): Float64Array {
  return new Float64Array(count).map((_, i) => {
    const value = data[start + i];
    if (typeof value === "number" && value >= 0 && value <= 255) return value;
    throw new CheeseError("BAD_GRID", `data[${start + i}] must be a number from 0 to 255`);
  });
}
