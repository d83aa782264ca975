// The numbered header and index that pandas and R write by default.

import { badInput, type Place } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { type Fields, fieldsOf, firstWords } from "./fields.js";
import type { Lines } from "./lines.js";
import type { Table } from "./table.js";

function countsUp(values: string[], prefix = ""): boolean {
  const first = values[0] === `${prefix}0` ? 0 : 1;
  return values.every((value, x) => value === prefix + (first + x));
}

/** Whether a line numbers the columns. Up to 1 that could be a row, unless it stands over an index. */
export function* isNumbering(row: Fields, lines: Lines): Steps<boolean> {
  if (row.values.length === 0 || !countsUp(row.values)) return false;
  return row.values.length > 2 || (row.indent > 0 && leavesRoom(row, yield* fieldsOf((yield* lines.ahead())?.text)));
}

/** Whether a heading has an empty field, or a missing one, over the first value of a row. */
export function leavesRoom({ values, indent }: Fields, row: Fields): boolean {
  const numbered = values.length > 1 && (countsUp(values) || countsUp(values, "V"));
  return values.length === row.values.length - 1 && (indent > row.indent || numbered);
}

/** The number of the first row, if it has one: as its heading shows, or the next rows by counting up to 3. */
export function* firstRowNumber(row: Fields, heading: Fields | undefined, lines: Lines): Steps<number | undefined> {
  const { values, separator, cells } = row;
  const first = ["0", "1"].indexOf(values[0]);
  if (first < 0 || !separator || values.length < 2) return undefined;
  if (heading && leavesRoom(heading, row)) return first;
  for (let number = first + 1; number <= 3 && cells === values.length; number++) {
    const line = yield* lines.ahead(number - first);
    if (!line) return number === 3 ? first : undefined;
    if (firstWords(line.text)[0] !== String(number)) return undefined;
    const next = yield* fieldsOf(line.text, separator);
    if (next.values.length !== values.length || next.cells < cells - 1) return undefined;
    if (number === 3) return first;
  }
  return undefined;
}

/** Checks what only the whole grid shows. `number` is the first row's, if no heading vouched for it. */
export function checkNumbering(table: Table, place: Place, header?: Fields, number?: number): void {
  if (header && header.values.length !== table.width)
    throw badInput("the columns are numbered, but do not match the rows", place);
  // A single 2 could as well be a damaged cell.
  const endsAtTwo = header
    ? header.values.at(-1) === "2" && header.indent === 0
    : number !== undefined && number + table.rows === 3;
  if (endsAtTwo) table.warn(`took this for the ${header ? "columns" : "rows"}' numbers`, place.line);
}
