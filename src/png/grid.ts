import { isFileContents, toBytes } from "../base/contents.js";
import { badInput, show } from "../base/errors.js";
import { allocate } from "../base/limits.js";
import type { Grid, ImageOptions, Warning } from "../base/types.js";
import { type PixelRule, pixelRule } from "../grid/image.js";
import { type Container, damaged, INDEXED, readContainer } from "./container.js";
import { decodePasses } from "./passes.js";

/** Gives the cell for the pixel whose first sample is at `at`. */
type CellRule = (samples: ArrayLike<number>, at: number) => number;

function byPalette({ palette, transparency }: Container, isCheese: PixelRule): CellRule {
  return (samples, at) => {
    const index = samples[at];
    if (3 * index + 2 >= palette.length) throw damaged("a pixel's colour is not in the palette");
    const alpha = index < transparency.length ? transparency[index] : 255;
    return isCheese(palette[3 * index], palette[3 * index + 1], palette[3 * index + 2], alpha);
  };
}

function byChannels({ channels, depth, transparency }: Container, isCheese: PixelRule): CellRule {
  const full = 2 ** depth - 1;
  const toByte = (sample: number): number => Math.round((sample * 255) / full);
  const green = channels < 3 ? 0 : 1;
  const blue = 2 * green;
  // Without an alpha channel, one colour may be named as clear.
  const [clearRed, clearGreen, clearBlue] = [0, green, blue].map((channel) =>
    transparency.length > 2 * channel + 1 ? (transparency[2 * channel] << 8) | transparency[2 * channel + 1] : -1,
  );
  return (samples, at) => {
    const r = samples[at];
    const g = samples[at + green];
    const b = samples[at + blue];
    const clear = r === clearRed && g === clearGreen && b === clearBlue;
    const alpha = channels % 2 === 0 ? samples[at + channels - 1] : clear ? 0 : full;
    return isCheese(toByte(r), toByte(g), toByte(b), toByte(alpha));
  };
}

function warningsFor({ width, height, data }: Grid): Warning[] {
  const cure = "dark pixels are cheese, so it may need inverting or another threshold";
  if (!data.includes(1)) return [{ message: `the image has no cheese: ${cure}` }];
  let edgeHasAir = data.subarray(0, width).includes(0) || data.subarray(-width).includes(0);
  for (let y = 0; y < height; y++) edgeHasAir ||= !data[y * width] || !data[(y + 1) * width - 1];
  return edgeHasAir ? [] : [{ message: `the image's whole edge is cheese: ${cure}` }];
}

/** Makes a grid from the bytes of a PNG file, by the rule of `gridFromImage`. */
export function gridFromPng(
  file: Uint8Array | ArrayBuffer,
  options: ImageOptions = {},
): Grid & { warnings: Warning[] } {
  const isCheese = pixelRule(options);
  if (!isFileContents(file) || typeof file === "string")
    throw badInput(`expected the bytes of a PNG file, not ${show(file)}`);
  const png = readContainer(toBytes(file));
  const { width, height, depth, channels } = png;
  const cellAt = (png.colorType === INDEXED ? byPalette : byChannels)(png, isCheese);
  const data = allocate(Uint8Array, width * height);
  const sample = [0];

  decodePasses(png, (pass, samples) => {
    for (let y = 0; y < pass.height; y++) {
      const first = (pass.top + y * pass.dy) * width + pass.left;
      for (let x = 0; x < pass.width; x++) {
        if (depth >= 8) data[first + x * pass.dx] = cellAt(samples, (y * pass.width + x) * channels);
        else {
          const bit = x * depth;
          sample[0] = (samples[y * pass.rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
          data[first + x * pass.dx] = cellAt(sample, 0);
        }
      }
    }
  });
  const grid = { width, height, data };
  return { ...grid, warnings: warningsFor(grid) };
}
