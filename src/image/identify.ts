// Decides whether a source in memory is pixels, and of what kind. Released programs rely on each quirk here.

import { CheeseError, kindOf, plural, show } from "../base/errors.js";
import { checkSize } from "../base/limits.js";
import { type ImageRule, imageOptionIn, imageRule } from "../base/options.js";
import type { ImageOptions, PixelValues } from "../base/types.js";
import { refuseFloatPixels } from "../grid/grids.js";
import { isList } from "../grid/values.js";
import { AS_MASK, type PixelFormat } from "./rule.js";
import type { OneChannel } from "./warnings.js";

export interface Image extends PixelValues {
  format: PixelFormat;
  rule: ImageRule;
  oneChannel: OneChannel | undefined;
}

/** What image libraries say of their pixels, beside the size. Any of it may be missing. */
interface Described extends PixelValues {
  /** sharp's name for a sample's type, or fast-png's count of its bits. */
  depth?: unknown;
  palette?: unknown;
}

const BYTES = /^Uint8(Clamped)?Array$/;
export const FOR_16_BITS = 'Ask for 8-bit pixels, or give the file to gridFromPng from "cheese-melt/png".';

/** `gridFromImage` takes only pixels. The functions that melt take grids too, for which this gives undefined. */
export function identify(source: unknown, options: ImageOptions, takes: "pixels"): Image;
export function identify(source: unknown, options: ImageOptions, takes: "grids too"): Image | undefined;
export function identify(source: unknown, options: ImageOptions, takes: "pixels" | "grids too"): Image | undefined {
  refuseFloatPixels(source);
  const described: Described = Object(source);
  const { width, height, data, channels } = described;
  const perPixel = isList(data) ? data.length / (Number(width) * Number(height)) : 0;
  // An array that only has the length of pixels is more likely a grid with a wrong size. A canvas's is clamped.
  const byLength = takes === "pixels" || (perPixel === 4 && kindOf(data) === "Uint8ClampedArray");
  const declared = typeof channels === "number" && isList(data) ? channels : undefined;
  if (!byLength && declared === undefined) return undefined;
  checkSize(width, height);
  // A value for each cell is a grid, whatever else it declares, unless it is one channel of a picture.
  if (!byLength && perPixel === 1) return declared === 1 ? gridOrGreys(described, options) : undefined;

  if (declared !== undefined) {
    // RGBA may come with the channels of its file. But four bytes may also be one or two wider samples.
    const hasWiderType = typeof described.depth === "string" && described.depth !== "uchar";
    const isRgba = perPixel === 4 && !hasWiderType && (byLength || declared === 3);
    // Only gridFromImage takes numbers from 0 to 255 in any kind of array.
    const isReadable = byLength || BYTES.test(kindOf(data));
    if (!isReadable || (perPixel !== declared && !isRgba)) throw notBytes(described, declared);
  }
  if (![1, 2, 3, 4].includes(perPixel)) {
    const expected = `${4 * width * height} values: red, green, blue and alpha for each pixel`;
    throw new CheeseError("BAD_GRID", `data must be ${expected}. A pixel may also have 1, 2 or 3 values.`);
  }
  return imageOf(described, { channels: perPixel, max: 255 }, imageRule(options));
}

/** One channel has the cells of a grid, which are those of a mask, until an option says otherwise. */
function gridOrGreys(described: Described, options: ImageOptions): Image | undefined {
  const [kind, option] = [kindOf(described.data), imageOptionIn(options)];
  if (kind === "Uint16Array") {
    if (option) throw new CheeseError("BAD_OPTION", `${option} cannot be used on 16-bit pixels. ${FOR_16_BITS}`);
    return imageOf(described, { channels: 1, max: 65535 }, AS_MASK, "grid16");
  }
  if (!BYTES.test(kind)) return undefined;
  const format = { channels: 1, max: 255 };
  if (!option) return imageOf(described, format, AS_MASK, "grid");
  const rule = imageRule(options);
  const isInvertAlone = rule.by === "brightness" && rule.threshold === undefined;
  return imageOf(described, format, rule, isInvertAlone ? "invertAlone" : undefined);
}

function imageOf(described: Described, format: PixelFormat, rule: ImageRule, oneChannel?: OneChannel): Image {
  const { width, height, data, palette } = described;
  const hasIndices = format.channels === 1 && isList(palette);
  return { width, height, data, format, rule, oneChannel: hasIndices ? "palette" : oneChannel };
}

function notBytes({ width, height, data }: PixelValues, channels: number): CheeseError {
  const samples = width * height * channels;
  // sharp gives samples of any depth in a Buffer.
  const has16Bits = /^Uint(8|16)/.test(kindOf(data)) && (data as Uint8Array).byteLength === 2 * samples;
  if (has16Bits) return new CheeseError("BAD_GRID", `data is ${show(data)} of 16-bit samples. ${FOR_16_BITS}`);
  const needs = `${width} × ${height} with ${plural(channels, "channel")} needs ${samples} bytes`;
  const wrong = data.length === samples ? ", not a Uint8Array" : ` of ${plural(data.length, "value")}, but ${needs}`;
  return new CheeseError("BAD_GRID", `data is ${show(data)}${wrong}. Ask for raw, 8-bit pixels.`);
}
