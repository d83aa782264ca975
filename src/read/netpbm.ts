// PBM and PGM images. P1 and P2 write pixels as text, and P4 and P5 in binary. Width comes first.

import { BLACK, WHITE } from "../base/colors.js";
import { badInput, IN_BINARY, type Place } from "../base/errors.js";
import { checkLimits } from "../base/limits.js";
import type { ImageRule } from "../base/options.js";
import { finish, type Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import type { FileSink, RowSink } from "../grid/sink.js";
import { noBackground } from "../image/doubts.js";
import { sampleAt } from "../image/pixels.js";
import { ImageRows } from "../image/rows.js";
import type { Input } from "./input.js";
import { readPlainSamples } from "./plain-samples.js";
import { readRawSamples } from "./raw-samples.js";
import { readPlainBits } from "./text/text.js";

export const NETPBM = /^P[1245](\s*#|\s+(\d|$))/;

/** One space ends the header. The next byte is pixels, whatever it looks like. */
const GAP = String.raw`(?:\s|#.*[\r\n])`;
const MAX_HEADER = 32768;

const CHEESE_EDGE = "most of this PBM's edge is 1, but 0 was taken for the background. Give `invert` to melt the 0s.";

/** Reads past the header, and gives its text and numbers. */
function* readHeader(input: Input, isGrey: boolean): Steps<string[]> {
  const pattern = RegExp(`^P.${`${GAP}+(\\d+)`.repeat(isGrey ? 3 : 2)}${GAP}`);
  for (let length = 16; length <= MAX_HEADER; length *= 2) {
    const match = pattern.exec(yield* input.preview(length));
    if (!match) continue;
    input.start += match[0].length;
    // Where the header's other lines end in CRLF, so does its last.
    const [header] = match;
    if (header.includes("\r\n") && header.endsWith("\r") && (yield* input.preview(1)) === "\n") input.start++;
    return match;
  }
  throw badInput(`expected the image's width and height${isGrey ? ", and its maximum" : ""}`);
}

export function* readNetpbm(input: Input, sink: FileSink, rule: ImageRule | undefined): Steps<Warning[]> {
  const kind = yield* input.preview(2);
  const isGrey = kind === "P2" || kind === "P5";
  const [header, ...numbers] = yield* readHeader(input, isGrey);
  const [width, height, max = 1] = numbers.map(Number);
  if (width * height === 0) throw badInput("a grid needs at least one row and column. Correct this size.");
  if (max < 1 || max > 65535) throw badInput(`the PGM's maximum must be from 1 to 65535, not ${max}`);
  checkLimits(width, height, sink.limit, IN_BINARY);
  sink.open(width, height);
  const lines = header.split(/\r\n?|\n/);
  const place: Place = { line: lines.length, column: (lines.at(-1) as string).length + 1 };
  if (isGrey) {
    const image = new ImageRows({ width, height, format: { channels: 1, depth: max > 255 ? 16 : 8, max } }, rule, sink);
    const passedOver = yield* kind === "P2"
      ? readPlainSamples(input, image)
      : readRawSamples(input, header, place, image);
    return [...image.warnings, ...passedOver];
  }

  // In a PBM, 1 is black. `lead` counts the cheese of the edge, less its air.
  const format = { channels: 1, depth: kind === "P1" ? 8 : 1, max, palette: [WHITE, BLACK] };
  const image = new ImageRows({ width, height, format }, rule ?? { by: "mask", invert: false }, sink);
  let [y, lead] = [0, 0];
  const take = (row: Uint8Array): Steps => {
    const step = y === 0 || y === height - 1 ? 1 : Math.max(1, width - 1);
    for (let x = 0; x < width; x += step) lead += sampleAt(row, x, format.depth) ? 1 : -1;
    y++;
    return image.push(row);
  };
  const digits: RowSink = { limit: undefined, simd: sink.simd, open() {}, push: (row) => finish(take(row)) };
  const passedOver = yield* kind === "P1"
    ? readPlainBits(input, { width, height, place }, digits)
    : readRawSamples(input, header, place, { picture: image.picture, push: take });
  return !rule && lead > 0 ? [...noBackground(CHEESE_EDGE), ...passedOver] : passedOver;
}
