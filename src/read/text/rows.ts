// Text with one row on each line.

import { badInput } from "../../base/errors.js";
import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { badCell, cellOf, countCells, type Fields, fieldsOf, isNumber } from "./fields.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import type { Table } from "./table.js";

export const NUMBERED = "numbered: save the grid without a header and an index";

/** Reads rows from `first` on. The line that ends them, if any, is left unread. */
export function* readRows(first: Line, { separator, indent }: Fields, lines: Lines, table: Table): Steps {
  table.separator = separator;
  const gaps: number[] = [];
  let line: Line | undefined = first;
  while (line) {
    const fields = fieldsOf(line.text, separator);
    const { values, starts } = fields;
    if (table.rows > 0 && !table.size && !looksLikeRow(line, values, table.width)) break;
    if (table.rows > 0 && line.afterBlank) gaps.push(line.line);
    // Empty cells before every row alike are a margin. Before only some, they are missing cells.
    if (table.size ? fields.indent > 0 && values.length < table.width : fields.indent !== indent) {
      throw badCell("", table.size || fields.indent > indent ? line : first);
    }
    const cells = cellsOf(line, fields, table.rows);
    if (line.cut && values.length <= MAX_SIDE) throw badInput("this line is too long", line);
    table.expectRow(values.length, placeIn(line, starts[table.width || MAX_SIDE] ?? line.text.trimEnd().length));
    table.push(cells, line.line);
    if (indent === 0) yield* lines.scanRows(separator.charCodeAt(0) || 0);
    yield;
    line = table.full ? undefined : yield* lines.next();
  }
  lines.putBack(line);
  if (!table.size && gaps.length > 0 && gaps.length < table.rows - 1) {
    table.warn("a blank line is above this row but not every row: this may be two grids", gaps[0]);
  }
}

/** With no size to go by, the grid ends at the first line that could not be a damaged row. */
function looksLikeRow(line: Line, values: string[], width: number): boolean {
  const cells = countCells(values);
  if (cells * 2 > values.length) return true;
  const own = fieldsOf(line.text).values;
  if (own.length > 2 && countCells(own) * 2 > own.length) return true;
  return values.length === width && (cells > 0 || (width !== 2 && values.every(isNumber)));
}

export function cellsOf(line: Line, { values, starts }: Fields, rowsAbove: number): Uint8Array {
  return new Uint8Array(values.length).map((_, x) => {
    const cell = cellOf(values[x]);
    if (cell >= 0) return cell;
    // The first number that gives a count of rows away is 2, on the second row or the third.
    const counts = x === 0 && values[0] === "2" && (rowsAbove === 1 || rowsAbove === 2);
    throw badCell(values[x], placeIn(line, starts[x]), counts ? `; perhaps the rows are ${NUMBERED}` : "");
  });
}
