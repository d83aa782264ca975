// Reads what stands above the rows, and says how they are laid out.

import type { Steps } from "../../base/steps.js";
import { readOpening } from "./brackets.js";
import type { Doubts } from "./doubts.js";
import { type Fields, fieldsOf } from "./fields.js";
import type { Heading, Layout } from "./layout.js";
import type { Line, Lines } from "./lines.js";
import { headerOf, indexOf } from "./numbering.js";
import { refuseBinary, refuseHeading } from "./refusals.js";
import { isRow } from "./resemblance.js";
import { fieldsBelow, holdsWholeGrid, isCountOfCases, readLeadingSize, readSize } from "./size.js";

/** How many titles may stand at the top of a file, and how many between the size and the first row. */
const MAX_TITLES = 1000;
const MAX_HEADINGS = 2;

interface Above extends Heading {
  sizeLine?: Line;
  /** The last title, or the header. */
  last?: Fields;
}

/** Reads down to the first cell, or the first row's line, which is left unread. */
export function* readHeading(lines: Lines, doubts: Doubts): Steps<Layout> {
  let above: Above = { titles: [] };
  for (let line = yield* lines.next(); line; line = yield* lines.next()) {
    refuseBinary(line);
    const pair = yield* readOpening(line, lines);
    if (pair) return { ...above, kind: "brackets", pair };
    refuseHeading(line);
    const mayDescribe = !above.size && !above.header;
    if (mayDescribe && (yield* isCountOfCases(line, lines))) {
      doubts.warn("numberAboveSize", line.line);
      continue;
    }
    const size = mayDescribe && (yield* readSize(line, lines, doubts));
    if (size) {
      above = { size, sizeLine: line, titles: [] };
      continue;
    }
    const row = yield* fieldsBelow(above.size?.width === 1 ? above.sizeLine : undefined, line);
    const header = mayDescribe ? yield* headerOf(line, row, lines, doubts) : undefined;
    const layout = header ? undefined : yield* layoutFrom(line, row, above, lines);
    if (layout) return layout;
    above.last = row;
    if (header) above.header = header;
    else if (above.titles.push(line) > (above.size ? MAX_HEADINGS : MAX_TITLES)) break;
  }
  // With no row and no title, the comments may be a map that is drawn in `#`.
  if (above.titles.length === 0 && lines.firstComment) above.titles.push(lines.firstComment);
  return { ...above, kind: "none" };
}

/** The layout of rows that start on this line, unless it is a title. */
function* layoutFrom(line: Line, row: Fields, above: Above, lines: Lines): Steps<Layout | undefined> {
  const { size, header, last } = above;
  const index = size ? undefined : yield* indexOf(row, last, lines);
  if (!header && !index) {
    if (!isRow(row)) return undefined;
    const leadingSize = size ? undefined : yield* readLeadingSize(line, row, lines);
    if (leadingSize) return { ...above, kind: "run-on", size: leadingSize };
  }
  const { separator, indent } = size ? row : yield* asShortRow(line, row, lines);
  lines.rewind(line);
  if (size && holdsWholeGrid(row, size)) return { ...above, kind: "run-on" };
  return { ...above, kind: "lines", separator, indent, firstRow: line, index };
}

/** A first row of one cell shows no separator, so it takes that of a longer row below it. */
function* asShortRow(line: Line, row: Fields, lines: Lines): Steps<Fields> {
  if (row.words.length > 1) return row;
  const { words, cells, separator } = yield* fieldsOf((yield* lines.ahead())?.text);
  return words.length > 2 && cells === words.length ? yield* fieldsOf(line.text, separator) : row;
}
