// PBM images: P1 has a digit for each pixel and P4 a bit. Width comes first, and 1 is cheese.

import { badInput } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import { unpackBits } from "../grid/bit-rows.js";
import type { Input } from "./input.js";
import type { Lines } from "./text/lines.js";
import { readRunOn } from "./text/run-on.js";
import type { Table } from "./text/table.js";

/** One space ends the header. The next byte is pixels, whatever it looks like. */
const HEADER = /^P(.)(?:\s|#.*[\r\n])+(\d+)(?:\s|#.*[\r\n])+(\d+)(?:\s|#.*[\r\n])/;
const MAX_HEADER = 32768;

export function* readPbm(input: Input, lines: Lines, table: Table): Steps {
  let match: RegExpExecArray | null = null;
  for (let length = 16; !match; length *= 2) {
    if (length > MAX_HEADER) throw badInput("expected the PBM's width and height");
    match = HEADER.exec(yield* input.preview(length));
  }
  const [header, kind, width, height] = match;
  table.declare({ width: Number(width), height: Number(height) }, lines.place);
  const headerLines = header.split(/\r\n?|\n/);
  lines.place.line = headerLines.length;
  lines.place.column += (headerLines.pop() as string).length;
  input.start += header.length;
  // Where the header's other lines end in CRLF, so does its last.
  if (/\r\n.*\r$/s.test(header) && (yield* input.preview(1)) === "\n") input.start++;
  if (kind === "1") return yield* readRunOn(lines, table);

  const cells = new Uint8Array(table.width);
  const length = (table.width + 7) >> 3;
  while (!table.full && (yield* input.need(length))) {
    unpackBits(input.peek(length), cells);
    input.start += length;
    table.push(cells, lines.place.line);
    yield;
  }
  table.close(lines.place);
}
