// Text with one row on each line.

import { badInput, type Place } from "../errors.js";
import { MAX_SIDE } from "../limits.js";
import type { Steps } from "../steps.js";
import { badCell, cellOf, countCells, type Fields, isNumber, type Separator, separatorOf, split } from "./fields.js";
import { type Line, type Lines, MAX_LINE_MIB, placeIn } from "./lines.js";
import type { Table } from "./table.js";

/** Reads rows from `first` on. The line that ends them, if any, is left unread. */
export function* readRows(first: Line, separator: Separator, lines: Lines, table: Table): Steps {
  const { indent } = split(first.text, separator);
  const gaps: number[] = [];
  let line: Line | undefined = first;
  while (line) {
    const fields = split(line.text, separator);
    if (table.rows > 0 && !table.size && !looksLikeRow(line, fields, table.width)) break;
    if (table.rows > 0 && line.afterBlank) gaps.push(line.line);
    table.push(cellsOf(line, fields, { line: first, indent }, table), line.line);
    if (indent === 0) yield* lines.scanRows(separator ? separator.charCodeAt(0) : 0);
    yield;
    line = table.full ? undefined : yield* lines.next();
  }
  lines.putBack(line);
  if (!table.size && gaps.length > 0 && gaps.length < table.rows - 1) {
    table.warn(
      "a blank line comes before this row but not before every row: this may be two grids, read as one",
      gaps[0],
    );
  }
}

/** With no size to go by, the grid ends at the first line that could not be a damaged row. */
function looksLikeRow(line: Line, { values }: Fields, width: number): boolean {
  const own = split(line.text, separatorOf(line.text)).values;
  if (own.length > 2 && countCells(own) * 2 > own.length) return true;
  if (values.length === width && (width > 2 || width === 1) && values.every(isNumber)) return true;
  return countCells(values) * 2 > values.length || (values.length === width && countCells(values) > 0);
}

function cellsOf(
  line: Line,
  { values, starts, indent }: Fields,
  first: { line: Line; indent: number },
  table: Table,
): Uint8Array {
  const place = (x: number): Place => placeIn(line, starts[x] ?? line.text.trimEnd().length);
  // Empty cells before every row alike are a margin. Before only some, they are missing cells.
  const shifted = table.size ? indent > 0 && values.length < table.width : indent !== first.indent;
  if (shifted) throw badCell("", table.size || indent > first.indent ? line : first.line);
  const cells = new Uint8Array(values.length);
  for (let x = 0; x < values.length; x++) {
    const cell = cellOf(values[x]);
    if (cell < 0)
      throw x === 0 && isRowNumber(values[0], table.rows) ? numbered(place(0)) : badCell(values[x], place(x));
    cells[x] = cell;
  }
  if (line.cut && values.length <= MAX_SIDE) throw badInput(`this line is longer than ${MAX_LINE_MIB} MiB`, line);
  table.expectRow(values.length, place(table.width || MAX_SIDE));
  return cells;
}

/** The first number that gives a count of rows away is 2, on the second row or the third. */
function isRowNumber(value: string, rowsBefore: number): boolean {
  return value === "2" && (rowsBefore === 1 || rowsBefore === 2);
}

function numbered(place: Place): Error {
  return badInput("2 is neither 0 nor 1; if the rows are numbered, save the grid without its index", place);
}
