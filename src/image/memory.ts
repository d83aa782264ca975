// Pixels in memory, as a canvas or an image library gives them.

import { toBytes } from "../base/contents.js";
import { CheeseError, kindOf, plural, show } from "../base/errors.js";
import { checkLimits, checkSize, PER_CELL_OUTPUT } from "../base/limits.js";
import { checkNames, IMAGE_OPTIONS, type ImageRule, imageOptionIn, imageRule } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { Grid, ImageOptions, Warning } from "../base/types.js";
import { BitRows } from "../grid/bit-rows.js";
import { refuseFloatPixels } from "../grid/grids.js";
import type { FileSink } from "../grid/sink.js";
import { isBytes, isList } from "../grid/values.js";
import { manyChannels } from "./channels.js";
import { grey, oneChannel } from "./pixels.js";
import { ImageRows } from "./rows.js";

interface Image {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

/** What sharp says of its pixels, beside their size. */
interface Described {
  channels?: number;
  depth?: unknown;
}

function notRawBytes({ width, height, data }: Image, channels: number): CheeseError {
  const has = `data is ${show(data)} of ${plural(data.length, "value")}`;
  const needs = `${width} × ${height} with ${plural(channels, "channel")} needs ${width * height * channels} bytes`;
  return new CheeseError("BAD_GRID", `${has}, but ${needs}. Ask for raw, 8-bit pixels.`);
}

/** Whether a source is pixels. An array that only has their length is more likely a grid with a wrong size. */
export function isImage(source: unknown, options: ImageOptions): source is Image {
  const { width, height, data, channels } = Object(source) as Image & Described;
  if (!/^Uint8(Clamped)?Array$/.test(kindOf(data))) return false;
  const perPixel = data.length / (Number(width) * Number(height));
  if (perPixel === 4 && kindOf(data) === "Uint8ClampedArray") return true;
  // One channel could as well be a grid, and is one unless an option says otherwise.
  return perPixel === channels && (channels === 1 ? imageOptionIn(options) !== undefined : channels <= 4);
}

/** Names the cause where a source is neither an image nor a grid, but says that it is pixels. */
export function refuseOtherPixels(source: unknown): void {
  refuseFloatPixels(source);
  const { width, height, data, channels } = Object(source) as Image & Described;
  if (typeof channels !== "number" || !isList(data)) return;
  checkSize(width, height);
  if (data.length !== width * height) throw notRawBytes({ width, height, data }, channels);
}

/** The length of the data tells how many values a pixel has. */
function channelsOf(image: Image & Described): number {
  const { width, height, data, channels: declared, depth } = image;
  const pixels = width * height;
  const channels = isList(data) ? data.length / pixels : 0;
  if (![1, 2, 3, 4].includes(channels)) {
    const expected = `${4 * pixels} values: red, green, blue and alpha for each pixel`;
    throw new CheeseError("BAD_GRID", `data must be ${expected}. A pixel may also have 1, 2 or 3 values.`);
  }
  // Wider samples in a Buffer would be taken for more channels. RGBA may come with the channels of its file.
  const mayBeRgba = channels === 4 && (typeof depth !== "string" || depth === "uchar");
  if (typeof declared === "number" && declared !== channels && !mayBeRgba) throw notRawBytes(image, declared);
  return channels;
}

export function* readImage(image: Image, sink: FileSink, rule: ImageRule): Steps<Warning[]> {
  refuseFloatPixels(image);
  const { width, height, data } = image ?? {};
  checkSize(width, height);
  const channels = channelsOf(image);
  checkLimits(width, height, sink.limit);
  sink.open(width, height);
  const bytes = isBytes(data) ? toBytes(data) : undefined;
  const format = bytes && channels === 1 ? oneChannel(255, grey) : manyChannels(channels, 255);
  const pixels = new ImageRows(sink, { width, height }, format, rule);
  for (let at = 0, length = channels * width; at < data.length; at += length, yield) {
    pixels.pushSamples(bytes?.subarray(at, at + length) ?? checkedChannels(data, at, length));
  }
  return pixels.warnings();
}

/** Makes a grid from pixels of 1 to 4 values each, such as a canvas's `ImageData`. Dark pixels are cheese. */
export function gridFromImage(image: Image, options: ImageOptions = {}): Grid & { warnings: Warning[] } {
  checkNames(options, IMAGE_OPTIONS);
  const rows = new BitRows(PER_CELL_OUTPUT);
  const warnings = finish(readImage(image, rows, imageRule(options)));
  return { ...rows.toGrid(), warnings };
}

function checkedChannels(data: ArrayLike<number>, start: number, count: number): Float64Array {
  return new Float64Array(count).map((_, i) => {
    const value = data[start + i];
    if (typeof value === "number" && value >= 0 && value <= 255) return value;
    throw new CheeseError("BAD_GRID", `data[${start + i}] must be a number from 0 to 255`);
  });
}
