// A PNG's pixels, row by row as they are inflated.

import { type Color, colorOf } from "../base/colors.js";
import { type CellLimit, checkLimits, PNG_PIXELS } from "../base/limits.js";
import { imageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { ImageOptions, Warning } from "../base/types.js";
import { samplesOf } from "../grid/bits.js";
import type { FileSink } from "../grid/sink.js";
import type { PixelFormat } from "../image/pixels.js";
import { ImageRows } from "../image/rows.js";
import type { Input } from "../read/input.js";
import { ChunkReader, damaged, type Header, INDEXED } from "./chunks.js";
import { inflated } from "./inflate.js";
import { readInterlaced } from "./interlace.js";
import { Scanlines } from "./unfilter.js";

const INTERLACED: CellLimit = { cells: PNG_PIXELS, of: "an interlaced PNG", cure: "Save it without interlacing." };

function formatOf({ channels, depth, colorType }: Header, { palette, transparency }: ChunkReader): PixelFormat {
  const max = 2 ** depth - 1;
  if (colorType === INDEXED) {
    if (!palette) throw damaged("it has no palette before its pixels");
    const entry = (_: unknown, i: number): Color =>
      colorOf(palette[3 * i], palette[3 * i + 1], palette[3 * i + 2], transparency?.[i]);
    return { channels, depth, max, palette: Array.from({ length: Math.floor(palette.length / 3) }, entry) };
  }
  // An image with alpha has no transparent colour.
  if (channels % 2 === 0 || !transparency || transparency.length < 2 * channels) return { channels, depth, max };
  return {
    channels,
    depth,
    max,
    transparent: Array.from(samplesOf(transparency, 16, channels), (sample) => sample & max),
  };
}

export function* readPng(input: Input, sink: FileSink, options: ImageOptions): Steps<Warning[]> {
  const rule = imageRule(options);
  const chunks = new ChunkReader(input);
  const header = yield* chunks.header();
  const { width, height } = header;
  checkLimits(width, height, sink.limit);
  if (header.interlaced) checkLimits(width, height, INTERLACED);
  sink.open(width, height);

  const pixels = yield* inflated(chunks, sink.simd);
  // The palette comes before the first pixel.
  yield* pixels.need(1);
  const image = new ImageRows({ width, height, format: formatOf(header, chunks) }, rule, sink);
  if (header.interlaced) yield* readInterlaced(chunks, pixels, header, image);
  else {
    const lines = new Scanlines(pixels, header, width);
    for (let y = 0; y < height; y++, yield) yield* image.push(yield* lines.next());
  }
  if (yield* pixels.need(1)) throw damaged("it holds more pixels than its header declares");
  while (yield* chunks.compressed()) yield;
  return image.warnings;
}
