// Reads what stands above the rows, and picks the layout of the text.

import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { cellOf, type Fields, fieldsOf, firstWords, isNumber, separatorOf } from "./fields.js";
import type { Line, Lines } from "./lines.js";
import { checkNumbering, firstRowNumber, isNumbering, leavesRoom } from "./numbering.js";
import { refuseHeading } from "./refusals.js";
import { readRows } from "./rows.js";
import type { Scanner } from "./scanner.js";
import type { Size } from "./table.js";
import { readBrackets, readRunOn } from "./tokens.js";

/** Lines of words that may stand above the size or the first row, and between those two. */
const MAX_TITLES = 1000;
const MAX_HEADINGS = 2;
const BRACKETS = /^\s*\[\s*($|[[\]\d"'-]|true|false)/i;
/** `name = `, `array(`, or both, after any prompt of a notebook, and before an array of arrays. */
const CODE = /^(?:Out\[\d+\]:)?(?:[^=(\ufffd]{1,80}=)?\s*(?:[\w.]+\(){0,2}(?=\[\s*(\[|$))/;

/** Reads down to the first row, and hands on to the reader for its layout. */
export function* readLayout(scanner: Scanner): Steps {
  const { lines, table } = scanner;
  let titles = 0;
  let sizeLine: Line | undefined;
  let heading: Fields | undefined;
  let header: Line | undefined;
  for (let line = yield* lines.next(); line; line = yield* lines.next()) {
    refuseHeading(line);
    const [code, inner] = CODE.exec(line.text.slice(0, 200)) ?? [""];
    if (BRACKETS.test(line.text) || (code && (inner || /^\s*\[/.test((yield* lines.ahead())?.text ?? "")))) {
      lines.rewind(line, code.length);
      return yield* readBrackets(scanner, code.trim() !== "");
    }
    yield;
    if (!table.size && !header && (yield* readSize(line, scanner))) {
      if (table.size) lines.passedOver = lines.passedOver.filter(({ position }) => position > line.position);
      [titles, sizeLine] = [0, line];
      continue;
    }
    const row = yield* fieldsBelow(table.width === 1 ? sizeLine : undefined, line);
    if (!table.size && !header && (yield* isNumbering(row, lines))) header = line;
    else {
      const number = table.size ? undefined : yield* firstRowNumber(row, heading, lines);
      const numbered = header !== undefined || number !== undefined;
      if (!numbered && isRow(row) && (yield* startsRunOn(line, row, scanner))) return yield* readRunOn(scanner);
      if (numbered || isRow(row)) {
        yield* readRows(scanner, line, yield* asShortRow(line, row, scanner), number);
        return checkNumbering(
          table,
          header ?? line,
          header && heading,
          heading && leavesRoom(heading, row) ? undefined : number,
        );
      }
      lines.passedOver.push(line);
      if (++titles > (table.size ? MAX_HEADINGS : MAX_TITLES)) return;
    }
    heading = row;
  }
}

/** The size that two words give, if they are positive plain integers. */
export function sizeOf(words: string[]): Size | undefined {
  return /^[1-9]\d*,[1-9]\d*$/.test(words.join()) ? { height: Number(words[0]), width: Number(words[1]) } : undefined;
}

/** Below a line with a semicolon or a tab, `1,0` is one cell. */
function fieldsBelow(above: Line | undefined, { text }: Line): Steps<Fields> {
  return fieldsOf(text, separatorOf(text) === "," && above && /[;\t]/.test(above.text) ? ";" : undefined);
}

/** A lone cell shows no separator, so above a longer row it takes that row's. */
function* asShortRow(line: Line, row: Fields, { lines, table }: Scanner): Steps<Fields> {
  if (row.values.length > 1 || table.size) return row;
  const { values, cells, separator } = yield* fieldsOf((yield* lines.ahead())?.text);
  return values.length > 2 && cells === values.length ? yield* fieldsOf(line.text, separator) : row;
}

/** Declares the size if `line` gives it, alone or with the next. Returns whether `line` is used up. */
function* readSize(line: Line, { lines, table }: Scanner): Steps<boolean> {
  const words = firstWords(line.text);
  if (!/^\d+(,\d+)?$/.test(words.join())) return false;
  const second = yield* lines.ahead();
  const below = firstWords(second?.text);
  let size = sizeOf(words);
  if (words.length === 1 && sizeOf(below)) {
    table.warn("passed over the number above the size", line.line);
    return true;
  }
  if (/^(1,1|255,255)$/.test(words.join()) && second && (yield* fieldsBelow(line, second)).values.length === 2)
    return false;
  if (words.length === 2 && !size && words.filter((word) => cellOf(word) >= 0).length === 1)
    size = { width: 0, height: 0 };
  if (words.length === 1) size = sizeOf([...words, ...below]);
  if (size && words.length === 1) {
    // N and M on a line each could be two rows of unspaced digits.
    const { values, separator } = yield* fieldsOf((yield* lines.ahead(2))?.text);
    if (values.length === size.width || (separator && values.length > 1)) yield* lines.next();
    else size = undefined;
  }
  if (size) table.declare(size, line);
  return size !== undefined;
}

/** Whether every cell follows the size, on its line or on the next. If so, they are left unread. */
function* startsRunOn(line: Line, { values }: Fields, { lines, table }: Scanner): Steps<boolean> {
  const size = table.size ?? sizeOf(firstWords(line.text).slice(0, 2));
  // `1 1 …` is taken for a row.
  const cells = size ? size.width * size.height : 1;
  if (!size || cells === 1) return false;
  if (table.size) {
    const allCells = size.width > 1 && size.height > 1 && values.length === Math.min(cells, MAX_SIDE + 2);
    if (allCells) lines.rewind(line);
    return allCells;
  }
  if (size.width === 255 && size.height === 255 && (yield* isMask(values, lines))) return false;
  table.declare(size, line);
  lines.rewind(line, (/^\D*\d+\D+\d+/.exec(line.text) as RegExpExecArray)[0].length);
  return true;
}

/** Whether `255 255 …` is a row: it has no 1, and is as long as the next line, or too short for a whole grid. */
function* isMask(values: string[], lines: Lines): Steps<boolean> {
  const next = (yield* fieldsOf((yield* lines.ahead())?.text)).values.length;
  return !values.includes("1") && (next ? next === values.length : values.length !== 2 + 255 * 255);
}

/** A line of numbers is a row, right or wrong, and so is one that is nearly all cells. */
function isRow({ values, separator, cells }: Fields): boolean {
  const filled = values.filter(Boolean);
  if (cells === filled.length || (separator && filled.every(isNumber))) return filled.length > 0;
  return cells > (separator ? 2 : 7) && cells * 2 > filled.length;
}
