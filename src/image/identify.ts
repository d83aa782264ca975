// Decides whether a source in memory is pixels, and of what kind. Released programs rely on each quirk here.

import { CheeseError, kindOf, plural, show } from "../base/errors.js";
import { checkSize } from "../base/limits.js";
import { type ImageRule, imageOptionIn, imageRule } from "../base/options.js";
import type { ImageOptions, PixelValues } from "../base/types.js";
import { refuseFloatPixels } from "../grid/grids.js";
import { isList } from "../grid/values.js";
import { AS_MASK, type PixelFormat } from "./rule.js";
import type { Guess } from "./warnings.js";

export interface Image extends PixelValues {
  format: PixelFormat;
  rule: ImageRule;
  guess: Guess | undefined;
}

/** What image libraries say of their pixels, beside the size. Any of it may be missing. */
interface Described extends PixelValues {
  channels?: unknown;
  /** sharp's name for a sample's type, or fast-png's count of its bits. */
  depth?: unknown;
  palette?: unknown;
}

export const FOR_16_BITS = 'Ask for 8-bit pixels, or give the file to gridFromPng from "cheese-melt/png".';

/** `gridFromImage` takes only pixels. The functions that melt take grids too, for which this gives undefined. */
export function identify(source: unknown, options: ImageOptions, takes: "pixels"): Image;
export function identify(source: unknown, options: ImageOptions, takes: "grids too"): Image | undefined;
export function identify(source: unknown, options: ImageOptions, takes: "pixels" | "grids too"): Image | undefined {
  refuseFloatPixels(source);
  const described: Described = Object(source);
  const { width, height, data, channels: declared } = described;
  const values = isList(data) ? data.length / (Number(width) * Number(height)) : undefined;
  const isDeclared = typeof declared === "number" && values !== undefined;
  // An array that only has the length of pixels is more likely a grid with a wrong size. A canvas's is clamped.
  const mustBePixels = takes === "pixels" || (values === 4 && kindOf(data) === "Uint8ClampedArray");
  if (!mustBePixels && !isDeclared) return undefined;
  checkSize(width, height);

  const isBytes = /^Uint8(Clamped)?Array$/.test(kindOf(data));
  const is16Bits = kindOf(data) === "Uint16Array";
  const mayBeGrid = !mustBePixels && values === 1;
  // A value for each cell is a grid, whatever else it declares, unless it is one channel of a picture.
  if (mayBeGrid && !(declared === 1 && (isBytes || is16Bits))) return undefined;
  if (mayBeGrid && !imageOptionIn(options)) {
    const guess = guessFor(described, is16Bits ? "a grid of 16 bits" : "a grid");
    return { width, height, data, format: { channels: 1, max: is16Bits ? 65535 : 255 }, rule: AS_MASK, guess };
  }
  if (mayBeGrid && is16Bits) {
    throw new CheeseError("BAD_OPTION", `${imageOptionIn(options)} cannot be used on 16-bit pixels. ${FOR_16_BITS}`);
  }

  // RGBA may come with the channels of its file. But four bytes may also be one or two wider samples.
  const hasWiderType = typeof described.depth === "string" && described.depth !== "uchar";
  const isRgba = values === 4 && !hasWiderType && (mustBePixels || declared === 3);
  // Only gridFromImage takes numbers from 0 to 255 in any kind of array.
  if (isDeclared && !((values === declared || isRgba) && (isBytes || mustBePixels)))
    throw notBytes(described, declared);
  if (values === undefined || ![1, 2, 3, 4].includes(values)) {
    const expected = `${4 * width * height} values: red, green, blue and alpha for each pixel`;
    throw new CheeseError("BAD_GRID", `data must be ${expected}. A pixel may also have 1, 2 or 3 values.`);
  }
  const rule = imageRule(options);
  const isInvertAlone = mayBeGrid && rule.by === "brightness" && rule.threshold === undefined;
  const guess = values === 1 ? guessFor(described, isInvertAlone ? "greys, for invert alone" : undefined) : undefined;
  return { width, height, data, format: { channels: values, max: 255 }, rule, guess };
}

function guessFor({ palette }: Described, otherwise: Guess | undefined): Guess | undefined {
  return isList(palette) ? "indices as greys" : otherwise;
}

function notBytes({ width, height, data }: PixelValues, channels: number): CheeseError {
  const samples = width * height * channels;
  // sharp gives samples of any depth in a Buffer.
  const bits = ArrayBuffer.isView(data) ? (8 * data.byteLength) / samples : undefined;
  if (bits === 16) return new CheeseError("BAD_GRID", `data is ${show(data)} of 16-bit samples. ${FOR_16_BITS}`);
  const needs = `${width} × ${height} with ${plural(channels, "channel")} needs ${samples} bytes`;
  const wrong = data.length === samples ? ", not a Uint8Array" : ` of ${plural(data.length, "value")}, but ${needs}`;
  return new CheeseError("BAD_GRID", `data is ${show(data)}${wrong}. Ask for raw, 8-bit pixels.`);
}
