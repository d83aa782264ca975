// A PNG's pixels, row by row as they are inflated.

import { allocate, type CellLimit, checkLimits } from "../base/limits.js";
import { imageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { ImageOptions, Warning } from "../base/types.js";
import type { FileSink } from "../grid/sink.js";
import { samplesOf } from "../image/convert.js";
import { ImageRows } from "../image/rows.js";
import type { Color, PixelFormat } from "../image/rule.js";
import { judge } from "../image/warnings.js";
import type { Input } from "../read/input.js";
import { ChunkReader, damaged, type Header, INDEXED, PNG_POWER } from "./chunks.js";
import { inflated } from "./inflate.js";
import { Unfilter } from "./unfilter.js";

const INTERLACED: CellLimit = { power: PNG_POWER, of: "an interlaced PNG", cure: "Save it without interlacing." };

/** Each pass has the pixels at every `dx`th column from `left`, in every `dy`th row from `top`. */
const ADAM7: [left: number, top: number, dx: number, dy: number][] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

function formatOf({ channels, depth, colorType }: Header, { palette, transparency }: ChunkReader): PixelFormat {
  const max = 2 ** depth - 1;
  if (colorType === INDEXED) {
    if (!palette) throw damaged("it has no palette before its pixels");
    const colorOf = (i: number): Color => [
      palette[3 * i],
      palette[3 * i + 1],
      palette[3 * i + 2],
      transparency?.[i] ?? 255,
    ];
    return { channels, max, palette: Array.from({ length: Math.floor(palette.length / 3) }, (_, i) => colorOf(i)) };
  }
  // An image with alpha has no clear colour.
  if (channels % 2 === 0 || !transparency || transparency.length < 2 * channels) return { channels, max };
  return { channels, max, clear: Array.from(samplesOf(transparency, 16, channels), (sample) => sample & max) };
}

/** Hands `take` each row of a whole image, or of one pass. */
function* readPass(
  pixels: Input,
  header: Header,
  width: number,
  height: number,
  take: (row: Uint8Array, y: number) => void,
): Steps {
  const bits = header.channels * header.depth;
  const length = Math.ceil((width * bits) / 8);
  const unfilter = new Unfilter(length, Math.ceil(bits / 8));
  for (let y = 0; y < height && width > 0; y++, yield) {
    const filtered = yield* pixels.read(1 + length);
    if (!filtered) throw damaged("it holds fewer pixels than its header declares");
    take(unfilter.next(filtered), y);
  }
}

/** No row is whole before the last passes, so the cells are held. */
function* readInterlaced(pixels: Input, header: Header, image: ImageRows): Steps {
  const { width, height, depth, channels } = header;
  const data = allocate(Uint8Array, width * height);
  for (const [left, top, dx, dy] of ADAM7) {
    const cells = new Uint8Array(Math.ceil((width - left) / dx));
    yield* readPass(pixels, header, cells.length, Math.ceil((height - top) / dy), (row, index) => {
      const y = top + index * dy;
      image.convert(samplesOf(row, depth, cells.length * channels), cells, y, left, dx);
      for (let x = 0, at = y * width + left; x < cells.length; x++, at += dx) data[at] = cells[x];
    });
  }
  for (let at = 0; at < data.length; at += width, yield) image.sink.push(data.subarray(at, at + width));
}

export function* readPng(input: Input, sink: FileSink, options: ImageOptions): Steps<Warning[]> {
  const rule = imageRule(options);
  const chunks = new ChunkReader(input);
  const header = yield* chunks.header();
  const { width, height, depth } = header;
  checkLimits(width, height, sink.limit);
  if (header.interlaced) checkLimits(width, height, INTERLACED);
  sink.open(width, height);

  const pixels = yield* inflated(chunks);
  // The palette comes before the first pixel.
  yield* pixels.need(1);
  const image = new ImageRows(sink, header, formatOf(header, chunks), rule);
  if (header.interlaced) yield* readInterlaced(pixels, header, image);
  else yield* readPass(pixels, header, width, height, (row) => image.pushStored(row, depth));
  if (yield* pixels.need(1)) throw damaged("it holds more pixels than its header declares");
  while (yield* chunks.compressed()) yield;
  return judge(image.survey.facts());
}
