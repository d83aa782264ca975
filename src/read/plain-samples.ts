// The pixels of a plain PGM: decimal numbers between white space and comments.

import { badInput, plural } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { viewOf } from "../grid/bits.js";
import { bytesInRow } from "../image/pixels.js";
import type { ImageRows } from "../image/rows.js";
import { CR, HASH, type Input, LF, MAX_IDLE_BYTES, SPACE, TAB } from "./input.js";

const DIGIT_ZERO = 0x30;

export function* readPlainSamples(input: Input, image: ImageRows): Steps<Warning[]> {
  const { width, height } = image.picture;
  const max = image.picture.format.max | 0;
  const row = new Uint8Array(bytesInRow(image.picture));
  const wide = max > 255 ? viewOf(row) : undefined;
  for (let y = 0; y < height; y++, yield) {
    // Between numbers, the value is -1.
    for (let x = 0, value = -1, inComment = false, idle = 0; x < width; ) {
      const ended = !(yield* input.need(1));
      if (ended && value < 0) throw badInput(`${plural(height, "row")} declared, ${y} found`);
      const bytes = ended ? Uint8Array.of(LF) : input.peek(input.available);
      let at = 0;
      for (; at < bytes.length && x < width; at++) {
        const byte = bytes[at];
        const digit = byte - DIGIT_ZERO;
        if (inComment) inComment = byte !== LF && byte !== CR;
        else if (digit >= 0 && digit <= 9 && value <= max) value = value < 0 ? digit : 10 * value + digit;
        else if (value <= max && (byte === SPACE || byte === HASH || (byte >= TAB && byte <= CR))) {
          if (value >= 0 && wide) wide.setUint16(2 * x++, value);
          else if (value >= 0) row[x++] = value;
          value = -1;
          inComment = byte === HASH;
        } else throw badInput(`pixel ${x + 1} of row ${y + 1} must be from 0 to the PGM's maximum, ${max}`);
      }
      idle += at;
      if (idle > MAX_IDLE_BYTES)
        throw badInput("too much text with no row of a grid. Remove what is not part of the grid.");
      // The byte that ended the row is read again, since it may start a comment.
      if (!ended) input.start += x < width ? at : at - 1;
    }
    yield* image.push(row);
  }
  return yield* input.surplus("image");
}
