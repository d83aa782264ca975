// An interlaced PNG has its pixels in seven passes, one after another. To give whole rows in order with no pixel held,
// the first six passes are kept compressed, and each pass is inflated by a reader of its own.

import type { Steps } from "../base/steps.js";
import { bytesInRow, sampleAt } from "../image/pixels.js";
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
    const again = yield* inflated(chunks.replay(), image.sink.simd);
    while (again.position < start) yield* again.read(Math.min(start - again.position, 65536));
    passes.push({ ...pass, columns, lines: new Scanlines(again, header, columns) });
  }
  chunks.stopKeeping();

  // The seventh pass is the odd rows, whole.
  const oddRows = new Scanlines(pixels, header, width);
  const row = new Uint8Array(bytesInRow(image.picture));
  for (let y = 0; y < height; y += 2, yield) {
    row.fill(0);
    for (const pass of passes.filter(({ top, dy }) => y % dy === top)) {
      spread(yield* pass.lines.next(), row, channels * depth, pass);
    }
    yield* image.push(row);
    if (y + 1 < height) yield* image.push(yield* oddRows.next());
  }
}

/** Copies a pass's pixels, of so many `bits` each, to their places in a blank row. */
function spread(
  from: Uint8Array,
  to: Uint8Array,
  bits: number,
  pass: { left: number; dx: number; columns: number },
): void {
  const { left, dx, columns } = pass;
  const size = bits >> 3;
  for (let byte = 0; byte < size; byte++) {
    for (let i = byte, at = left * size + byte; i < from.length; i += size, at += dx * size) to[at] = from[i];
  }
  for (let i = 0, at = left * bits; bits < 8 && i < columns; i++, at += dx * bits) {
    to[at >> 3] |= sampleAt(from, i, bits) << (8 - bits - (at & 7));
  }
}
