// A file from top to bottom: its encoding, its heading, the grid in one of its forms, and what follows.

import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import type { FileSink } from "../grid/sink.js";
import { PBM, refuseOtherFormats, SIGNATURE_BYTES } from "./formats.js";
import type { Input } from "./input.js";
import { readPbm } from "./pbm.js";
import { countCells, fieldsOf, firstWords, sizeOf } from "./text/fields.js";
import { readGridBelowHeading } from "./text/layout.js";
import { type Line, Lines } from "./text/lines.js";
import { Table } from "./text/table.js";

/** Sends the rows of a file in any accepted form to `sink`. Returns what it passed over. */
export function* readFile(input: Input, sink: FileSink): Steps<Warning[]> {
  const signature = yield* input.preview(SIGNATURE_BYTES);
  refuseOtherFormats(signature);
  if (/^\xff\xfe/.test(signature)) input.decodeAs("utf-16le");
  if (/^\xfe\xff/.test(signature)) input.decodeAs("utf-16be");
  if (/^\xef\xbb\xbf/.test(signature)) input.start += 3;

  const table = new Table(sink);
  const lines = new Lines(input, table);
  yield* PBM.test(yield* input.preview(SIGNATURE_BYTES))
    ? readPbm(input, lines, table)
    : readGridBelowHeading(lines, table);

  const next = yield* lines.next();
  table.close(next ?? lines.place);
  if (next) {
    if (table.size && (yield* isExtraRow(next, lines, table))) table.expectRow(0, next);
    table.warn("passed over the text after the grid", next.line);
  }
  return table.warnings;
}

/** Whether a line after a full grid is more of its cells, rather than an answer or a second case. */
function* isExtraRow(line: Line, lines: Lines, { width, separator }: Table): Steps<boolean> {
  const size = sizeOf(firstWords(line.text));
  if (size) {
    // `1 1` could also be a row of two cells, so it is a size only above a single cell.
    const below = width === 2 && size.width * size.height === 1 && (yield* lines.next());
    return below !== false && (!below || fieldsOf(below.text).values.length > 1);
  }
  const { values } = fieldsOf(line.text, separator);
  const cells = countCells(values);
  // Where rows have no lines of their own, any run of cells too long for an answer is surplus.
  return values.length === width ? cells * 2 > width : separator === undefined && cells > 4 && cells === values.length;
}
