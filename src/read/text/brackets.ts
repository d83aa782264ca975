// Rows in brackets or braces: JSON, an array on each line, what Python and NumPy print, and source code.

import { badInput, type Place } from "../../base/errors.js";
import { checkSide } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { isClosing, isName } from "./code.js";
import type { Doubts } from "./doubts.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import { otherCode } from "./refusals.js";
import type { Reading } from "./scanner.js";
import type { Table } from "./table.js";
import { type Grammar, readTokens } from "./tokens.js";
import type { Word } from "./words.js";

const CURE = "Give an array of rows, such as [[0, 1], [1, 0]].";
/** How far into a line the rows may open. */
const MAX_PREFIX = 200;
/** Rows that start their line, and an array of arrays after something else. `[[Int]]` and `[[u8; 2]; 2]` are types. */
const BARE_BRACKET = /^\s*\[(?=\s*($|[[\]\d"'-]|true|false))/i;
const OUTER_BRACKET = /\[(?=\s*(\[(?!(?!true|false)[a-z]\w*[\];])|$))/i;
/** What follows a brace that opens a row, or all the rows, and does not open a JSON object. */
const IN_BRACES = /^\s*(\{\s*($|["'])|\{?\s*([\d-]|true|false))/i;

/** If the rows open on this line, reads up to their first bracket, and gives it with its partner. */
export function* readOpening(line: Line, lines: Lines): Steps<string | undefined> {
  if (BARE_BRACKET.test(line.text)) {
    lines.rewind(line);
    return "[]";
  }
  const start = line.text.slice(0, MAX_PREFIX);
  const [brace, bracket] = [start.indexOf("{"), start.search(OUTER_BRACKET)];
  const at = brace >= 0 && (bracket < 0 || brace < bracket) ? brace : bracket;
  if (at < 0) return undefined;
  const before = start.slice(0, at);
  const inside = (line.text.slice(at + 1).trim() || (yield* lines.ahead())?.text.trim() || "").slice(0, MAX_PREFIX);
  if (at === brace && !IN_BRACES.test(inside)) return undefined;
  if (before.trim() && inside[0] !== start[at]) return undefined;
  if (!isName(before, start[at])) throw otherCode(line);
  lines.rewind(line, at);
  return at === brace ? "{}" : "[]";
}

export function* readBrackets(reading: Reading, pair: string): Steps {
  const { lines, table, doubts } = reading;
  const start = lines.at;
  const brackets = new Brackets(table, doubts, pair);
  yield* readTokens(reading, brackets);
  brackets.checkEnd(start, lines.at);
  for (let line = yield* lines.ahead(); line && isClosing(line.text); line = yield* lines.ahead()) yield* lines.next();
}

class Brackets implements Grammar {
  readonly opening: string;
  readonly closing: string;
  #depth = 0;
  /** 2 where an outer array holds the rows, 1 where each row stands alone, and 0 until that is known. */
  #rowDepth = 0;

  constructor(
    readonly table: Table,
    readonly doubts: Doubts,
    pair: string,
  ) {
    [this.opening, this.closing] = pair;
  }

  /** A semicolon separates only once it has stood alone, since one that touches a cell is MATLAB's end of a row. */
  pattern(gap: string): RegExp {
    const marks = `${this.opening}\\${this.closing},${gap}`;
    return RegExp(`[${marks}]|[^\\s${marks}]+`, "g");
  }

  take(token: Word, line: Line, index: number): boolean {
    const place = placeIn(line, index);
    if (this.#depth === 0 && (this.#rowDepth === 2 || token.written !== this.opening)) return false;
    if (token.written === this.opening) {
      if (++this.#depth > (this.#rowDepth || 2)) throw badInput(`the brackets are nested too deeply. ${CURE}`, place);
      if (this.#depth === 2) this.#rowDepth = 2;
      if (line.afterBlank && this.table.rows > 0) this.doubts.gaps.push(line.line);
    } else if (token.written !== this.closing) {
      this.#rowDepth ||= 1;
      const count = this.table.addCell(token, line, index);
      if (this.#depth < this.#rowDepth) throw badInput(`this cell is outside every row's brackets. ${CURE}`, place);
      checkSide("width", count, place);
    } else if (this.#depth-- === this.#rowDepth) {
      this.table.endRow(place);
    }
    return true;
  }

  checkEnd(start: Place, end: Place): void {
    if (this.#depth > 0) throw badInput("a closing bracket is missing. Check that the text is whole.", end);
    const { rows, size } = this.table;
    // An outer array makes one grid of its rows, whatever stands between them.
    if (this.#rowDepth !== 1) return;
    if (rows === 1 && !size) throw badInput(`this is a flat array, or a MATLAB matrix. ${CURE}`, start);
    this.doubts.judgeBlanks(this.table);
  }
}
