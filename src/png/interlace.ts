// An interlaced PNG has its pixels in seven passes, one after another. To give whole rows in order with no pixel held,
// the first six passes are kept compressed, and each pass is inflated by a reader of its own.

import type { Steps } from "../base/steps.js";
import { samplesOf } from "../grid/bits.js";
import type { ImageRows } from "../image/rows.js";
import type { Input } from "../read/input.js";
import type { ChunkReader, Header } from "./chunks.js";
import { inflated } from "./inflate.js";
import { Scanlines } from "./unfilter.js";

/** Each pass has the pixels at every `dx`th column from `left`, in every `dy`th row from `top`. */
const ADAM7 = [
  { left: 0, top: 0, dx: 8, dy: 8 },
  { left: 4, top: 0, dx: 8, dy: 8 },
  { left: 0, top: 4, dx: 4, dy: 8 },
  { left: 2, top: 0, dx: 4, dy: 4 },
  { left: 0, top: 2, dx: 2, dy: 4 },
  { left: 1, top: 0, dx: 2, dy: 2 },
];

export function* readInterlaced(chunks: ChunkReader, pixels: Input, header: Header, image: ImageRows): Steps {
  const { width, height, depth, channels } = header;
  const passes = [];
  for (const pass of ADAM7.filter(({ left, top }) => left < width && top < height)) {
    const columns = Math.ceil((width - pass.left) / pass.dx);
    const [start, lines] = [pixels.position, new Scanlines(pixels, header, columns)];
    for (let y = pass.top; y < height; y += pass.dy, yield) yield* lines.skip();
    const again = yield* inflated(chunks.replay());
    while (again.position < start) yield* again.read(Math.min(start - again.position, 65536));
    passes.push({ ...pass, columns, lines: new Scanlines(again, header, columns) });
  }
  chunks.stopKeeping();

  // The seventh pass is the odd rows, whole.
  const oddRows = new Scanlines(pixels, header, width);
  const row = depth === 16 ? new Uint16Array(width * channels) : new Uint8Array(width * channels);
  for (let y = 0; y < height; y += 2, yield) {
    for (const { left, dx, columns, lines } of passes.filter(({ top, dy }) => y % dy === top)) {
      spread(samplesOf(yield* lines.next(), depth, columns * channels), row.subarray(left * channels), channels, dx);
    }
    yield* image.push(row);
    if (y + 1 < height) yield* image.pushStored(yield* oddRows.next(), depth);
  }
}

/** Copies pixels to every `dx`th place. */
function spread(from: ArrayLike<number>, to: Uint8Array | Uint16Array, channels: number, dx: number): void {
  for (let channel = 0; channel < channels; channel++) {
    for (let i = channel, at = channel; i < from.length; i += channels, at += dx * channels) to[at] = from[i];
  }
}
