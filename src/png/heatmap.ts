// A picture of melt hours, as an indexed PNG. It is made in bands, so that the command can stream it.

import { Deflate, Z_RLE } from "pako";
import { allocate, checkLimits } from "../base/limits.js";
import type { HeatmapSource } from "../base/types.js";
import { type Hours, hoursOf, shadeColors, shadesUpTo } from "../draw/heatmap.js";
import { viewOf } from "../grid/bits.js";
import { INDEXED, PNG_PIXELS, SIGNATURE, writeChunk } from "./chunks.js";

/** Small grids are scaled up, by a whole factor, until their longer side is at least this. */
const LEAST_SIDE = 512;
const BAND_BYTES = 2 ** 18;
/** Hours come in runs, and looking only for those is far quicker than a full search. */
export const DEFLATE_OPTIONS = { level: 1, strategy: Z_RLE, chunkSize: 65536 } as const;

function scaleOf({ width, height }: Hours): number {
  return Math.ceil(LEAST_SIDE / Math.max(width, height));
}

/** The picture's rows, each after its filter byte of 0, ready to be deflated. */
export function* heatmapBands(result: Hours, onRows?: (done: number) => void): Generator<Uint8Array> {
  const { width, height, hours, times } = result;
  const shadeOf = shadesUpTo(hours);
  const scale = scaleOf(result);
  const length = 1 + width * scale;
  for (let top = 0, rows = Math.ceil(BAND_BYTES / (length * scale)); top < height; top += rows) {
    rows = Math.min(rows, height - top);
    const band = new Uint8Array(rows * scale * length);
    for (let y = 0, at = 0; y < rows * scale; y++, at += length) {
      shadeRow(band.subarray(at + 1, at + length), times, (top + Math.floor(y / scale)) * width, scale, shadeOf);
    }
    yield band;
    onRows?.(top + rows);
  }
}

function shadeRow(pixels: Uint8Array, times: Uint16Array, first: number, scale: number, shadeOf: Uint8Array): void {
  if (scale === 1) for (let x = 0, end = pixels.length; x < end; x++) pixels[x] = shadeOf[times[first + x]];
  else for (let x = 0; x < pixels.length; x++) pixels[x] = shadeOf[times[first + Math.floor(x / scale)]];
}

/** Wraps deflated bands as a file. The chunks' size does not depend on how the bytes arrive. */
export class HeatmapFile {
  readonly #pixels = new Uint8Array(DEFLATE_OPTIONS.chunkSize);
  #filled = 0;

  *start(result: Hours): Generator<Uint8Array> {
    const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 8, INDEXED, 0, 0, 0);
    viewOf(header).setUint32(0, result.width * scaleOf(result));
    viewOf(header).setUint32(4, result.height * scaleOf(result));
    yield Uint8Array.from(SIGNATURE, (character) => character.charCodeAt(0));
    yield writeChunk("IHDR", header);
    yield writeChunk("PLTE", [255, 255, 255, ...shadeColors().flat()]);
    yield writeChunk("tRNS", [0]);
  }

  *add(deflated: Uint8Array): Generator<Uint8Array> {
    for (let rest = deflated; rest.length > 0; ) {
      const part = rest.subarray(0, this.#pixels.length - this.#filled);
      this.#pixels.set(part, this.#filled);
      this.#filled = (this.#filled + part.length) % this.#pixels.length;
      if (this.#filled === 0) yield writeChunk("IDAT", this.#pixels);
      rest = rest.subarray(part.length);
    }
  }

  *end(): Generator<Uint8Array> {
    yield writeChunk("IDAT", this.#pixels.subarray(0, this.#filled));
    yield writeChunk("IEND", []);
  }
}

/**
 * Draws each cell's melt hour, or each block's, as the bytes of a PNG file. Air is clear.
 * @throws `CheeseError` if the result has neither `times` nor `overview`, or the picture has more than 2^28 pixels.
 * @example
 * const png = heatmapPng(await meltFile("111\n101\n111\n", { times: true }));
 * console.log(gridFromPng(png).width); // 513
 */
export function heatmapPng(melted: HeatmapSource): Uint8Array<ArrayBuffer> {
  const result = hoursOf(melted, "heatmapPng");
  checkLimits(result.width, result.height, { cells: PNG_PIXELS, of: "a heatmap", cure: "Draw the overview instead." });
  const file = new HeatmapFile();
  const parts = [...file.start(result)];
  const zlib = new Deflate(DEFLATE_OPTIONS);
  zlib.onData = (deflated) => void parts.push(...file.add(deflated));
  for (const band of heatmapBands(result)) zlib.push(band);
  zlib.push(new Uint8Array(0), true);
  parts.push(...file.end());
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
