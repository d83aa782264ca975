// Pixels in memory, as a canvas or an image library gives them.

import { toBytes } from "../base/contents.js";
import { CheeseError, kindOf, show } from "../base/errors.js";
import { checkLimits, PER_CELL_OUTPUT } from "../base/limits.js";
import { checkNames, IMAGE_OPTIONS } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { GridWithWarnings, ImageOptions, PixelValues, Warning } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import type { FileSink } from "../grid/sink.js";
import { isBytes } from "../grid/values.js";
import { FOR_16_BITS, type Image, identify } from "./identify.js";
import { ImageRows } from "./rows.js";
import type { Samples } from "./rule.js";
import { judge } from "./warnings.js";

export function* readImage(image: Image, sink: FileSink): Steps<Warning[]> {
  const { width, height, data, format, rule, oneChannel } = image;
  checkLimits(width, height, sink.limit);
  sink.open(width, height);
  const rows = new ImageRows(sink, image, format, rule);
  const length = width * format.channels;
  const typed = typedSamples(image);
  for (let at = 0; at < data.length; at += length, yield) {
    rows.pushSamples(typed?.subarray(at, at + length) ?? checkedSamples(data, at, length));
  }
  return judge({ ...rows.survey.facts(), oneChannel });
}

/** The samples as they stand, if their type keeps them in range. */
function typedSamples({ data, format }: Image): Uint8Array | Uint16Array | undefined {
  if (isBytes(data)) return toBytes(data);
  return format.max === 65535 ? (data as Uint16Array) : undefined;
}

function checkedSamples(data: Samples, start: number, count: number): Float64Array {
  return new Float64Array(count).map((_, i) => {
    const value = data[start + i];
    if (typeof value === "number" && value >= 0 && value <= 255) return value;
    const wrong = `data[${start + i}] must be a number from 0 to 255, not ${show(value)}`;
    const cause = kindOf(data) === "Uint16Array" ? `, so these are 16-bit pixels. ${FOR_16_BITS}` : "";
    throw new CheeseError("BAD_GRID", wrong + cause);
  });
}

/**
 * Makes a grid from pixels of 1 to 4 values each, such as a canvas's `ImageData`. Dark pixels are cheese by default.
 * @throws `CheeseError` if the pixels are malformed or too many, or an option is wrong.
 * @example
 * const grid = gridFromImage({ width: 3, height: 1, channels: 1, data: [255, 0, 255] });
 * console.log(grid.data.join("")); // 010
 */
export function gridFromImage(image: PixelValues, options: ImageOptions = {}): GridWithWarnings {
  checkNames(options, IMAGE_OPTIONS);
  const rows = new BitRows(PER_CELL_OUTPUT);
  const warnings = finish(readImage(identify(image, options, "pixels"), rows));
  return { ...rows.toGrid(), warnings };
}
