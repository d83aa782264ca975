// Layouts in which lines mean nothing. They are read token by token, so a large file is never held.

import { badInput, type Place } from "../../base/errors.js";
import { checkSide, MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { cellOf, unquote } from "./fields.js";
import { type Line, placeIn } from "./lines.js";
import { judge } from "./passed-over.js";
import { badCell } from "./refusals.js";
import type { Dialect, Scanner } from "./scanner.js";

/** Text is taken in short parts, since the scanner takes over at the end of a row. */
const PART = 4096;
const EXPECTED = "expected an array of rows";
/** What closes `array([[0]], dtype=uint8)` or `grid = [[0]];`. */
const CLOSING = /^(?:[\s,)]|[a-z][^\s,()[\]]*(?=[,)]))*(?:;\s*)?$/i;

/**
 * Hands `take` each match of `pattern`, across lines, until it declines one, which is left unread.
 * Commas and semicolons that match are not handed on, but two in a row are an empty cell.
 */
function* readTokens(
  scanner: Scanner,
  pattern: RegExp,
  take: (token: string, line: Line, index: number) => boolean,
  dialect: (gap: string) => Dialect,
): Steps {
  const { lines, table } = scanner;
  let [afterValue, gap] = [true, ","];
  let empty: Place | undefined;
  for (let line = yield* lines.next(/\S/, PART); line; line = yield* lines.next(/\S/, PART)) {
    const { rows } = table;
    for (const { 0: token, index } of line.text.matchAll(pattern)) {
      const separates = token === "," || token === ";";
      if (separates && !afterValue) empty ??= placeIn(line, index);
      afterValue = !separates && token !== "[";
      if (separates) gap = token;
      else if (!take(token, line, index)) return lines.rewind(line, index);
      else if (empty) throw badCell("", empty);
      if (table.rows === rows) continue;
      yield* judge(lines.passedOver.splice(0), table);
      lines.rewind(line, index + token.length);
      lines.commit();
      yield* scanner.scan(dialect(gap));
      break;
    }
  }
}

/** Rows in brackets: JSON, one JSON array on each line, and what Python, NumPy and PyTorch print. */
export function* readBrackets(scanner: Scanner, isCode: boolean): Steps {
  const { lines, table, spellings } = scanner;
  const cells = new Uint8Array(MAX_SIDE + 1);
  const start = lines.at;
  let [count, depth] = [0, 0];
  // 2 where an outer array holds the rows, 1 where each row stands alone, and 0 until that is known.
  let rowDepth = 0;
  const take = (token: string, line: Line, index: number): boolean => {
    const place = placeIn(line, index);
    if (depth === 0 && (rowDepth === 2 || token !== "[")) return false;
    if (token === "[") {
      if (++depth > (rowDepth || 2)) throw badInput(`nested too deeply: ${EXPECTED}`, place);
      if (depth === 2) rowDepth = 2;
    } else if (token !== "]") {
      rowDepth ||= 1;
      cells[count] = table.cell(unquote(token), line, index);
      if (depth < rowDepth) throw badInput(EXPECTED, place);
      spellings[cells[count]] = token;
      checkSide("width", ++count, place);
    } else if (depth-- === rowDepth) {
      table.push(cells.subarray(0, count), place);
      count = 0;
    }
    return true;
  };
  yield* readTokens(scanner, /[[\],]|[^\s[\],]+/g, take, (gap) => ({
    opening: "[",
    gap,
    closing: "]",
    unspaced: false,
  }));
  if (depth > 0) throw badInput("expected a closing bracket", lines.at);
  if (rowDepth === 1 && table.rows === 1 && !table.size) throw badInput(`this is a flat array: ${EXPECTED}`, start);
  for (
    let line = isCode && (yield* lines.ahead());
    line && line.text.length < PART && CLOSING.test(line.text);
    line = yield* lines.ahead()
  ) {
    yield* lines.next();
  }
}

/** Cells below a size, with no line for each row: as scanf and cin take them, and as P1 has them. */
export function* readRunOn(scanner: Scanner): Steps {
  const { lines, table, spellings } = scanner;
  const cells = new Uint8Array(table.width);
  let x = 0;
  const take = (token: string, line: Line, index: number): boolean => {
    if (table.full && (cellOf(token) < 0 || line.line > lines.lastRow)) return false;
    if (table.full) throw badInput("more cells than the size declares", placeIn(line, index));
    cells[x] = table.cell(token, line, index);
    spellings[cells[x]] = token;
    x = (x + 1) % table.width;
    if (x === 0) table.push(cells, line);
    return true;
  };
  // Unspaced digits are matched one by one.
  yield* readTokens(scanner, /[,;]|[01](?![.e])|[^\s,;|"']+/gi, take, (gap) => ({
    opening: "",
    gap,
    closing: "",
    unspaced: spellings.every((text) => text.length === 1),
  }));
}
