// The pixels of a raw PBM or PGM. They have no checksum, so signs of a text conversion are looked for.

import { badInput, type CheeseError, type Place, plural } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { bytesInRow, type PixelFormat, sampleAt } from "../image/pixels.js";
import type { ImageRows } from "../image/rows.js";
import { CR, type Input } from "./input.js";

function converted(sign: string, cure: string): CheeseError {
  return badInput(`this binary image has been through a text conversion: ${sign}. ${cure}`);
}

export function* readRawSamples(
  input: Input,
  header: string,
  place: Place,
  image: Pick<ImageRows, "picture" | "push">,
): Steps<Warning[]> {
  if (input.cameAs === "UTF-16") {
    throw converted("it is in UTF-16", "Save it again, and not with the > of Windows PowerShell.");
  }
  const { height, format } = image.picture;
  const hasCrlf = (header + (yield* input.preview(1))).includes("\r\n");
  // Each LF that became CRLF moves the pixels after it. So does a header whose only LF is taken for a pixel.
  let mayHaveMoved = hasCrlf && !header.includes("\r\n");
  for (let y = 0; y < height; y++, yield) {
    const row = yield* input.read(bytesInRow(image.picture));
    if (!row) throw badInput(`${plural(height, "row")} declared, ${y} found`, { ...place, binary: true });
    if (input.cameAs === "strings" && row.some((byte) => byte > 0x7f)) {
      throw converted("it is a string whose pixels go past ASCII", "Pass the file's bytes instead.");
    }
    mayHaveMoved ||= hasCrlf && row.includes(CR);
    checkMaximum(row, y, format);
    yield* image.push(row);
  }
  const rest = hasCrlf ? yield* input.preview(64) : "";
  if (rest && !/^\s*P[1-7]/.test(rest) && (mayHaveMoved || /[^\r\n]/.test(rest))) {
    throw converted("its line ends are CRLF, and it has bytes to spare", "Write or copy it again in binary mode.");
  }
  return yield* input.surplus("image");
}

function checkMaximum(row: Uint8Array, y: number, { depth, max }: PixelFormat): void {
  if (max === 2 ** depth - 1) return;
  for (let x = 0, width = (8 * row.length) / depth; x < width; x++) {
    if (sampleAt(row, x, depth) > max)
      throw badInput(`pixel ${x + 1} of row ${y + 1} must be from 0 to the PGM's maximum, ${max}`);
  }
}
