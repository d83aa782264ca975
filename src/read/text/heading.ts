// Reads what stands above the rows, and says how they are laid out.

import type { Steps } from "../../base/steps.js";
import { readOpening } from "./brackets.js";
import type { Doubts } from "./doubts.js";
import { type Fields, fieldsOf } from "./fields.js";
import type { DeclaredSize, Header, Layout, Rows } from "./layout.js";
import type { Line, Lines } from "./lines.js";
import { headerOf, indexOf } from "./numbering.js";
import { refuseBinary, refuseHeading } from "./refusals.js";
import { fieldsBelow, holdsWholeGrid, isCountOfCases, readLeadingSize, readSize } from "./size.js";
import { isNumber } from "./words.js";

/** Lines of words that may stand above the size or the first row, and between those two. */
const MAX_TITLES = 1000;
const MAX_HEADINGS = 2;

/** What has been found above a line. */
interface Above {
  size?: DeclaredSize;
  sizeLine?: Line;
  header?: Header;
  /** The last title, or the header. */
  heading?: Fields;
  titles: Line[];
}

/** Reads down to the first cell, or the first row's line, which is left unread. */
export function* readHeading(lines: Lines, doubts: Doubts): Steps<Layout> {
  const above: Above = { titles: [] };
  for (let line = yield* lines.next(); line; line = yield* lines.next()) {
    refuseBinary(line);
    const pair = yield* readOpening(line, lines);
    if (pair) return { kind: "brackets", pair, size: above.size, titles: above.titles };
    refuseHeading(line);
    const mayDescribe = !above.size && !above.header;
    if (mayDescribe && (yield* takeSize(line, above, lines, doubts))) continue;

    const row = yield* fieldsBelow(above.size?.width === 1 ? above.sizeLine : undefined, line);
    const header = mayDescribe ? yield* headerOf(line, row, lines) : undefined;
    const layout = header ? undefined : yield* layoutFrom(line, row, above, lines);
    if (layout) return { ...layout, titles: above.titles };
    above.heading = row;
    if (header) above.header = header;
    else if (above.titles.push(line) > (above.size ? MAX_HEADINGS : MAX_TITLES)) break;
  }
  return { kind: "none", size: above.size, titles: above.titles };
}

/** Returns whether the line was the size, or a number above it. */
function* takeSize(line: Line, above: Above, lines: Lines, doubts: Doubts): Steps<boolean> {
  if (yield* isCountOfCases(line, lines)) doubts.warn("numberAboveSize", line.line);
  else {
    above.size = yield* readSize(line, lines, doubts);
    if (!above.size) return false;
    above.sizeLine = line;
    above.titles = [];
  }
  return true;
}

/** The layout of rows that start on this line, unless it is a title. */
function* layoutFrom(line: Line, row: Fields, { size, header, heading }: Above, lines: Lines): Steps<Rows | undefined> {
  const index = size ? undefined : yield* indexOf(row, heading, lines);
  if (!header && !index) {
    if (!isRow(row)) return undefined;
    const leadingSize = size ? undefined : yield* readLeadingSize(line, row, lines);
    if (leadingSize) return { kind: "run-on", size: leadingSize };
  }
  const { separator, indent } = size ? row : yield* asShortRow(line, row, lines);
  lines.rewind(line);
  if (size && holdsWholeGrid(row, size)) return { kind: "run-on", size };
  return { kind: "lines", size, separator, indent, firstRow: line, header, index };
}

/** A line of numbers is a row, right or wrong, and so is one that is nearly all cells. */
function isRow({ words, separator, cells }: Fields): boolean {
  const filled = words.filter(({ value }) => value);
  if (cells === filled.length || (separator && filled.every(({ value }) => isNumber(value)))) return filled.length > 0;
  return cells > (separator ? 2 : 7) && cells * 2 > filled.length;
}

/** A lone cell shows no separator, so above a longer row it takes that row's. */
function* asShortRow(line: Line, row: Fields, lines: Lines): Steps<Fields> {
  if (row.words.length > 1) return row;
  const { words, cells, separator } = yield* fieldsOf((yield* lines.ahead())?.text);
  return words.length > 2 && cells === words.length ? yield* fieldsOf(line.text, separator) : row;
}
