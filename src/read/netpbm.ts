// PBM and PGM images. P1 and P2 write pixels as text, and P4 and P5 in binary. Width comes first.

import { badInput, IN_BINARY, type Place, plural } from "../base/errors.js";
import { checkLimits } from "../base/limits.js";
import type { ImageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import type { FileSink } from "../grid/sink.js";
import { grey, oneChannel, toByte } from "../image/pixels.js";
import { ImageRows } from "../image/rows.js";
import type { Input } from "./input.js";
import { readPlainSamples } from "./plain-samples.js";
import { readPlainBits } from "./text/text.js";

export const NETPBM = /^P[1245](\s*#|\s+(\d|$))/;

/** One space ends the header. The next byte is pixels, whatever it looks like. */
const GAP = String.raw`(?:\s|#.*[\r\n])`;
const MAX_HEADER = 32768;

/** Reads past the header, and gives its text and numbers. */
function* readHeader(input: Input, isGrey: boolean): Steps<string[]> {
  const pattern = RegExp(`^P.${`${GAP}+(\\d+)`.repeat(isGrey ? 3 : 2)}${GAP}`);
  for (let length = 16; length <= MAX_HEADER; length *= 2) {
    const match = pattern.exec(yield* input.preview(length));
    if (!match) continue;
    input.start += match[0].length;
    // Where the header's other lines end in CRLF, so does its last.
    if (/\r\n.*\r$/s.test(match[0]) && (yield* input.preview(1)) === "\n") input.start++;
    return match;
  }
  throw badInput(`expected the image's width and height${isGrey ? ", and its maximum" : ""}`);
}

export function* readNetpbm(input: Input, sink: FileSink, rule: ImageRule): Steps<Warning[]> {
  const kind = yield* input.preview(2);
  const isGrey = kind === "P2" || kind === "P5";
  const [header, ...numbers] = yield* readHeader(input, isGrey);
  const [width, height, max = 1] = numbers.map(Number);
  if (width * height === 0) throw badInput("a grid needs at least one row and column");
  if (max < 1 || max > 65535) throw badInput(`the PGM's maximum must be from 1 to 65535, not ${max}`);
  checkLimits(width, height, sink.limit, IN_BINARY);
  sink.open(width, height);
  // In a PBM, 1 is black.
  const format = oneChannel(max, (sample) => grey(toByte(isGrey ? sample : 1 - sample, max)));
  const image = new ImageRows(sink, { width, height }, format, rule);

  const lines = header.split(/\r\n?|\n/);
  const place: Place = { line: lines.length, column: (lines.at(-1) as string).length + 1 };
  const passedOver = yield* kind === "P1"
    ? readPlainBits(input, place, image)
    : kind === "P2"
      ? readPlainSamples(input, image)
      : readRaw(input, place, image, isGrey ? (max > 255 ? 16 : 8) : 1);
  return [...image.warnings(), ...passedOver];
}

function* readRaw(input: Input, place: Place, image: ImageRows, depth: number): Steps<Warning[]> {
  const { width, height } = image.size;
  const { max } = image.format;
  for (let y = 0; y < height; y++, yield) {
    const row = yield* input.read(Math.ceil((width * depth) / 8));
    if (!row) throw badInput(`${plural(height, "row")} declared, ${y} found`, { ...place, binary: true });
    for (let at = 0; max < 2 ** depth - 1 && at < row.length; at += depth / 8) {
      const sample = depth === 8 ? row[at] : (row[at] << 8) | row[at + 1];
      if (sample > max)
        throw badInput(`pixel ${(8 * at) / depth + 1} of row ${y + 1} must be from 0 to the PGM's maximum, ${max}`);
    }
    image.pushStored(row, depth);
  }
  return yield* input.surplus("image");
}
