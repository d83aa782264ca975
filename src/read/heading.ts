// What stands above the rows: titles, the size and column headings.

import { badInput, show } from "../errors.js";
import { MAX_SIDE } from "../limits.js";
import type { Steps } from "../steps.js";
import {
  badCell,
  cellOf,
  countCells,
  type Fields,
  firstWords,
  isNumber,
  type Separator,
  separatorOf,
  sizeOf,
  split,
} from "./fields.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import type { Table } from "./table.js";

/** The first line of cells, and how to read on from it. */
export type Start =
  | { form: "rows"; line: Line; separator: Separator }
  | { form: "run-on"; line: Line; index: number }
  | { form: "json"; line: Line };

/** Lines of words that may stand above the size or the first row, and between those two. */
const MAX_TITLES = 1000;
const MAX_HEADINGS = 2;
const JSON_ROWS = /^\s*\[\s*($|[[\]\d"'-]|true|false)/i;
const JSON_OBJECT = /^\s*\{\s*($|")/;

function fieldsOf(line: Line): Fields {
  return split(line.text, separatorOf(line.text));
}

/** Reads up to the first row. Returns undefined if there is none. */
export function* readHeading(lines: Lines, table: Table): Steps<Start | undefined> {
  let titles: Line[] = [];
  let sizeLine: Line | undefined;
  for (let line = yield* lines.next(); line; line = yield* lines.next()) {
    if (JSON_ROWS.test(line.text)) return { form: "json", line };
    if (JSON_OBJECT.test(line.text)) throw badInput("this is a JSON object: give its array of rows alone", line);
    if (!table.size && (yield* readSize(line, lines, table))) {
      titles = [];
      sizeLine = line;
      continue;
    }
    const fields = fieldsOf(line);
    refuseNumbering(line, fields);
    if (!table.size && startsWithSize(line, table)) {
      return { form: "run-on", line, index: (/^\D*\d+\D+\d+["']?/.exec(line.text) as RegExpExecArray)[0].length };
    }
    if (isRow(line, fields)) {
      for (const title of titles) checkTitle(title, line, fields, table);
      if (holdsEveryCell(line, fields, table)) return { form: "run-on", line, index: 0 };
      return { form: "rows", line, separator: separatorBelow(table.width === 1 ? sizeLine : undefined, line) };
    }
    if (titles.push(line) > (table.size ? MAX_HEADINGS : MAX_TITLES)) break;
    yield;
  }
  if (table.size && titles.length > 0) throw firstBadCell(titles[0], fieldsOf(titles[0]));
  return undefined;
}

/** Declares the size if `line` gives it, alone or with the next. Returns whether `line` is used up. */
function* readSize(line: Line, lines: Lines, table: Table): Steps<boolean> {
  const words = firstWords(line.text);
  if (words.length > 2 || !words.every((word) => /^\d+$/.test(word))) return false;
  const second = yield* lines.next();
  lines.putBack(second);

  if (words.length === 2) {
    const size = sizeOf(words);
    const twoCells =
      words.every((word) => word === "1") &&
      second &&
      split(second.text, separatorBelow(line, second)).values.length === 2;
    if (size && !twoCells) table.declare(size, line);
    else if (!size && countCells(words) === 1) table.declare({ width: 0, height: 0 }, line);
    return table.size !== undefined;
  }

  const nextWords = second ? firstWords(second.text) : [];
  if (sizeOf(nextWords)) {
    table.warn(`passed over ${words[0]}, above the size line`, line.line);
    return true;
  }
  const size = sizeOf([...words, ...nextWords]);
  if (!size) return false;
  yield* lines.next();
  const third = yield* lines.next();
  const cells = third ? fieldsOf(third).values.length : 0;
  const isSize = third && (cells === size.width || (cells > 1 && separatorOf(third.text) !== ""));
  lines.putBack(isSize ? undefined : second, third);
  if (isSize) table.declare(size, line);
  return table.size !== undefined;
}

/** Below a line with a semicolon or a tab, `1,0` is one cell. */
function separatorBelow(above: Line | undefined, line: Line): Separator {
  const own = separatorOf(line.text);
  const earlier = above && separatorOf(above.text);
  return own === "," && (earlier === ";" || earlier === "\t") ? earlier : own;
}

/** Declares the size if `line` has it and then cells. `1 1 …` is taken for a row instead. */
function startsWithSize(line: Line, table: Table): boolean {
  const [rows, columns, cell] = firstWords(line.text);
  const size = sizeOf([rows, columns ?? ""]);
  if (!size || size.width * size.height === 1 || !cell || (cellOf(cell) < 0 && !isNumber(cell))) return false;
  table.declare(size, line);
  return true;
}

/** Whether the line below a size holds the whole grid, as far as can be seen from its start. */
function holdsEveryCell(line: Line, { values }: Fields, { size }: Table): boolean {
  if (!size || size.height === 1 || size.width === 1) return false;
  const cells = size.width * size.height;
  return values.length === cells || (cells > MAX_SIDE && (line.cut || values.length > MAX_SIDE));
}

function refuseNumbering(line: Line, { values }: Fields): void {
  const first = cellOf(values[0] ?? "");
  if (values.length > 2 && first >= 0 && values.every((value, x) => value === String(first + x))) {
    throw badInput("the columns are numbered: save the grid without a header and an index", line);
  }
}

/** A line of numbers is a row, right or wrong, and so is one that is nearly all cells. */
function isRow(line: Line, fields: Fields): boolean {
  const values = fields.values.filter((value) => value !== "");
  const cells = countCells(values);
  if (cells === values.length) return cells > 0;
  if (separatorOf(line.text) === "") return cells >= 8 && cells * 2 > values.length;
  return values.every(isNumber) || (cells >= 3 && cells * 2 > values.length);
}

/** Refuses a line above the first row that may be a damaged row, so that none is dropped in silence. */
function checkTitle(title: Line, rowLine: Line, row: Fields, table: Table): void {
  const fields = split(title.text, separatorOf(title.text) || (separatorOf(rowLine.text) && " "));
  const { values, indent } = fields;
  const numbers = values.every(isNumber);
  if (values.length === row.values.length && (numbers || countCells(values) * 2 >= values.length)) {
    throw firstBadCell(title, fields);
  }
  if (indent === row.indent + 1 && values.length === row.values.length - 1) {
    throw badInput("the rows are numbered: save the grid without a header and an index", title);
  }
  if (numbers && values.length > 0) {
    table.warn(`passed over ${show(title.text.trim())}, which is neither a size nor a row`, title.line);
  }
}

function firstBadCell(line: Line, { values, starts }: Fields): Error {
  const x = Math.max(
    0,
    values.findIndex((value) => cellOf(value) < 0),
  );
  return badCell(values[x] ?? "", placeIn(line, starts[x] ?? 0));
}
