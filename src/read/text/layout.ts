// Reads what stands above the rows, and picks the layout of the text.

import { badInput } from "../../base/errors.js";
import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { cellOf, countCells, type Fields, fieldsOf, firstWords, isNumber, separatorOf, sizeOf } from "./fields.js";
import { readJson } from "./json.js";
import { type Line, type Lines, restOf } from "./lines.js";
import { cellsOf, NUMBERED, readRows } from "./rows.js";
import { readRunOn } from "./run-on.js";
import type { Table } from "./table.js";

/** Lines of words that may stand above the size or the first row, and between those two. */
const MAX_TITLES = 1000;
const MAX_HEADINGS = 2;
const JSON_ROWS = /^\s*\[\s*($|[[\]\d"'-]|true|false)/i;

/** Reads down to the first row, and hands on to the reader for its form. */
export function* readGridBelowHeading(lines: Lines, table: Table): Steps {
  let titles: Line[] = [];
  let sizeLine: Line | undefined;
  for (let line = yield* lines.next(); line; line = yield* lines.next()) {
    if (/^\s*\{/.test(line.text)) throw badInput("this is a JSON object: expected an array of rows", line);
    if (JSON_ROWS.test(line.text)) {
      lines.putBack(line);
      return yield* readJson(lines, table);
    }
    if (!table.size && (yield* readSize(line, lines, table))) {
      titles = [];
      sizeLine = line;
      continue;
    }
    const row = fieldsBelow(table.width === 1 ? sizeLine : undefined, line);
    refuseNumbering(line, row);
    if (isRow(row)) {
      if (startsRunOn(line, row, lines, table)) return yield* readRunOn(lines, table);
      for (const title of titles) checkTitle(title, row, table);
      return yield* readRows(line, row, lines, table);
    }
    if (titles.push(line) > (table.size ? MAX_HEADINGS : MAX_TITLES)) break;
    yield;
  }
  // Below a size, what looked like a heading was the first row, so its bad cell is the cause.
  if (table.size && titles[0]) cellsOf(titles[0], fieldsOf(titles[0].text), 0);
}

/** Below a line with a semicolon or a tab, `1,0` is one cell. */
function fieldsBelow(above: Line | undefined, { text }: Line): Fields {
  return fieldsOf(text, separatorOf(text) === "," && above && /[;\t]/.test(above.text) ? ";" : undefined);
}

/** Declares the size if `line` gives it, alone or with the next. Returns whether `line` is used up. */
function* readSize(line: Line, lines: Lines, table: Table): Steps<boolean> {
  const words = firstWords(line.text);
  if (!/^\d+(,\d+)?$/.test(words.join())) return false;
  const second = yield* lines.next();
  const below = firstWords(second?.text ?? "");
  let size = sizeOf(words);
  lines.putBack(second);
  if (words.length === 1 && sizeOf(below)) {
    table.warn("passed over the number above the size", line.line);
    return true;
  }
  if (words.join() === "1,1" && second && fieldsBelow(line, second).values.length === 2) return false;
  if (words.length === 2 && !size && countCells(words) === 1) size = { width: 0, height: 0 };
  if (words.length === 1) size = sizeOf([...words, ...below]);
  if (size && words.length === 1) {
    // N and M on a line each could be two rows of unspaced digits.
    yield* lines.next();
    const third = yield* lines.next();
    const { values, separator } = fieldsOf(third?.text ?? "");
    if (values.length !== size.width && !(separator && values.length > 1)) size = undefined;
    lines.putBack(size ? undefined : second, third);
  }
  if (size) table.declare(size, line);
  return size !== undefined;
}

/** Whether every cell follows the size, on its line or on the next. If so, they are put back. */
function startsRunOn(line: Line, { values }: Fields, lines: Lines, table: Table): boolean {
  const size = table.size ?? sizeOf(firstWords(line.text).slice(0, 2));
  // `1 1 …` is taken for a row.
  const cells = size ? size.width * size.height : 1;
  if (!size || cells === 1) return false;
  if (!table.size) {
    table.declare(size, line);
    lines.putBack(restOf(line, (/\d+\D+\d+/.exec(line.text) as RegExpExecArray)[0].length + line.text.search(/\d/)));
    return true;
  }
  const allCells = size.width > 1 && size.height > 1 && values.length === Math.min(cells, MAX_SIDE + 1);
  if (allCells) lines.putBack(line);
  return allCells;
}

function refuseNumbering(line: Line, { values }: Fields): void {
  const first = cellOf(values[0] ?? "");
  if (values.length > 2 && first >= 0 && values.every((value, x) => value === String(first + x))) {
    throw badInput(`the columns are ${NUMBERED}`, line);
  }
}

/** A line of numbers is a row, right or wrong, and so is one that is nearly all cells. */
function isRow({ values, separator }: Fields): boolean {
  const filled = values.filter(Boolean);
  const cells = countCells(filled);
  if (cells === filled.length || (separator && filled.every(isNumber))) return filled.length > 0;
  return cells > (separator ? 2 : 7) && cells * 2 > filled.length;
}

/** Refuses a line above the first row that may be a damaged row, so that none is dropped in silence. */
function checkTitle(title: Line, row: Fields, table: Table): void {
  const fields = fieldsOf(title.text, separatorOf(title.text) || (row.separator && " "));
  const { values, indent } = fields;
  const numbers = values.every(isNumber);
  if (values.length === row.values.length && (numbers || countCells(values) * 2 >= values.length))
    cellsOf(title, fields, 0);
  if (indent > row.indent && values.length === row.values.length - 1) throw badInput(`the rows are ${NUMBERED}`, title);
  if (numbers) table.warn("passed over the number above the grid", title.line);
}
