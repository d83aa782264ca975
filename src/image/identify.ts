// Decides whether a source in memory is pixels, and of what kind.

import { type Color, colorOf } from "../base/colors.js";
import { CheeseError, expected, kindOf, plural, show } from "../base/errors.js";
import { checkSize } from "../base/limits.js";
import type { PixelValues } from "../base/types.js";
import { refuseFloatPixels } from "../grid/grids.js";
import { isBytes, isList } from "../grid/values.js";
import type { Picture } from "./pixels.js";

/** What image libraries say of their pixels, beside the size. Any of it may be missing. */
interface Described extends PixelValues {
  /** sharp's name for a sample's type, or fast-png's count of its bits. */
  depth?: unknown;
  palette?: unknown;
}

export const FOR_16_BITS = 'Ask for 8-bit pixels, or give the file to gridFromPng from "cheese-melt/png".';

/** Whether a source that may be a grid is pixels. Bytes are if they say so, come from a canvas, or have an option. */
export function isPixels(source: unknown, hasOption: boolean): source is PixelValues {
  refuseFloatPixels(source);
  const { width, height, data, channels }: Described = Object(source);
  if (!isList(data)) return false;
  const perPixel = data.length / (Number(width) * Number(height));
  if (perPixel === 4 && kindOf(data) === "Uint8ClampedArray") return true;
  const isDeclared = typeof channels === "number" && (channels === 1 || perPixel !== 1);
  if (isBytes(data)) return isDeclared || hasOption;
  // One wider value for each cell is a grid.
  if (isDeclared && perPixel > 1) throw notBytes({ width, height, data }, channels);
  return false;
}

/** The length of the data tells what a pixel is. Channels that are declared must agree with it. */
export function pictureOf(pixels: PixelValues): Picture {
  refuseFloatPixels(pixels);
  const { width, height, data, channels: declared, depth, palette }: Described = Object(pixels);
  if (data === undefined) throw new CheeseError("BAD_GRID", expected("{ width, height, data }", pixels));
  checkSize(width, height);
  const channels = isList(data) ? data.length / (width * height) : 0;
  if (typeof declared === "number" && channels > 0) {
    // RGBA may come with the channels of its file. But four bytes may also be one or two wider samples.
    const isRgba = channels === 4 && (declared === 3 || kindOf(data) === "Uint8ClampedArray");
    const isWide = typeof depth === "string" && depth !== "uchar";
    if (isWide || (channels !== declared && !isRgba)) throw notBytes(pixels, declared);
  }
  if (![1, 2, 3, 4].includes(channels)) {
    const wanted = `${4 * width * height} values: red, green, blue and alpha for each pixel`;
    throw new CheeseError("BAD_GRID", `data must be ${wanted}. A pixel may also have 1, 2 or 3 values.`);
  }
  const colors = channels === 1 && isList(palette) ? Array.from(palette, colorIn) : undefined;
  return { width, height, format: { channels, depth: 8, max: 255, palette: colors } };
}

function colorIn(entry: unknown): Color {
  const [red, green, blue, alpha = 255] = isList(entry) ? (Array.from(entry) as number[]) : [];
  if ([red, green, blue, alpha].every((value) => (value & 255) === value)) return colorOf(red, green, blue, alpha);
  throw new CheeseError("BAD_GRID", "each colour of a palette must be [red, green, blue] or those and alpha, in bytes");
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
