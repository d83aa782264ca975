// A picture of melt hours, as an indexed PNG. It is made row by row, so that the command can stream it.

import { allocate, checkLimits, PNG_PIXELS } from "../base/limits.js";
import type { HeatmapSource } from "../base/types.js";
import { type Hours, hoursOf, shadeColors, shadesUpTo } from "../draw/heatmap.js";
import { type IndexedPicture, pngChunks } from "./write.js";

/** Small grids are scaled up, by a whole factor, until their longer side is at least this. */
const LEAST_SIDE = 512;
const WHITE = [255, 255, 255];

export function heatmapPicture(result: Hours): IndexedPicture {
  const scale = Math.ceil(LEAST_SIDE / Math.max(result.width, result.height));
  const [width, height] = [result.width * scale, result.height * scale];
  return { width, height, depth: 8, colors: [WHITE, ...shadeColors()], rows: shadedRows(result, scale) };
}

function* shadedRows({ width, height, hours, times }: Hours, scale: number): Generator<Uint8Array> {
  const shadeOf = shadesUpTo(hours);
  const pixels = new Uint8Array(width * scale);
  for (let y = 0; y < height; y++) {
    shadeRow(pixels, times, y * width, scale, shadeOf);
    for (let copy = 0; copy < scale; copy++) yield pixels;
  }
}

function shadeRow(pixels: Uint8Array, times: Uint16Array, first: number, scale: number, shadeOf: Uint8Array): void {
  if (scale === 1) for (let x = 0, end = pixels.length; x < end; x++) pixels[x] = shadeOf[times[first + x]];
  else for (let x = 0; x < pixels.length; x++) pixels[x] = shadeOf[times[first + Math.floor(x / scale)]];
}

/**
 * Draws each cell's melt hour, or each block's, as the bytes of a PNG file. Air is transparent.
 * @throws `CheeseError` if the result has neither `times` nor `overview`, or the picture has more than 2^28 pixels.
 * @example
 * const png = heatmapPng(await meltFile("111\n101\n111\n", { times: true }));
 * console.log(gridFromPng(png).width); // 513
 */
export function heatmapPng(melted: HeatmapSource): Uint8Array<ArrayBuffer> {
  const result = hoursOf(melted, "heatmapPng");
  checkLimits(result.width, result.height, { cells: PNG_PIXELS, of: "a heatmap", cure: "Draw the overview instead." });
  const parts = [...pngChunks(heatmapPicture(result))];
  const png = allocate(
    Uint8Array,
    parts.reduce((sum, part) => sum + part.length, 0),
  );
  let at = 0;
  for (const part of parts) {
    png.set(part, at);
    at += part.length;
  }
  return png;
}
