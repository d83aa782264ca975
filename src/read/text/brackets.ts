// Rows in brackets or braces: JSON, an array on each line, what Python and NumPy print, and source code.

import { badInput, type Place } from "../../base/errors.js";
import { checkSide, MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import type { Doubts } from "./doubts.js";
import type { BracketsLayout, Layout } from "./layout.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import type { Reading } from "./scanner.js";
import type { Table } from "./table.js";
import { type Grammar, PART, readTokens } from "./tokens.js";
import type { Word } from "./words.js";

const CURE = "Give an array of rows, such as [[0, 1], [1, 0]].";
/** How far into a line the rows may open. */
const MAX_PREFIX = 200;
const BRACKETS = /^\s*\[\s*($|[[\]\d"'-]|true|false)/i;
/** `name = `, `array(`, or both, after any prompt of a notebook, and before an array of arrays. */
const CODE = /^(?:Out\[\d+\]:)?(?:[^=(\ufffd]{1,80}=)?\s*(?:[\w.]+\(){0,2}(?=\[\s*(\[|$))/;
/** What follows a brace that opens a row, or all the rows, and does not open a JSON object. */
const IN_BRACES = /^\s*(\{\s*($|["'])|\{?\s*([\d-]|true|false))/i;
/** What closes `array([[0]], dtype=uint8)` or `grid = [[0]];`. */
const CLOSING = /^(?:[\s,)]|[a-z][^\s,()[\]]*(?=[,)]))*(?:;\s*)?$/i;

/** If the rows open on this line, reads up to their first bracket. */
export function* readOpening(line: Line, lines: Lines): Steps<BracketsLayout | undefined> {
  const [code, inner] = CODE.exec(line.text.slice(0, MAX_PREFIX)) ?? [""];
  if (BRACKETS.test(line.text) || (code && (inner || (yield* nextStartsWith("[", lines))))) {
    lines.rewind(line, code.length);
    return { kind: "brackets", pair: "[]", isCode: code.trim() !== "" };
  }
  const opensBelow = line.text.trimEnd().endsWith("=") && (yield* nextStartsWith("{", lines));
  return opensBelow || (yield* readToBraces(line, lines)) ? { kind: "brackets", pair: "{}", isCode: true } : undefined;
}

function* nextStartsWith(bracket: string, lines: Lines): Steps<boolean> {
  return (yield* lines.ahead())?.text.trimStart().startsWith(bracket) ?? false;
}

/** Declarations take too many forms to list, so anything with a letter in it may stand before two braces. */
function* readToBraces(line: Line, lines: Lines): Steps<boolean> {
  const at = line.text.slice(0, MAX_PREFIX).indexOf("{");
  if (at < 0) return false;
  const before = line.text.slice(0, at).trim();
  const inside = (line.text.slice(at + 1).trim() || (yield* lines.ahead())?.text.trim() || "").slice(0, MAX_PREFIX);
  if (!IN_BRACES.test(inside) || (before && !(/\p{L}/u.test(before) && inside.startsWith("{")))) return false;
  lines.rewind(line, at);
  return true;
}

export function* readBrackets(reading: Reading, layout: Layout & BracketsLayout): Steps {
  const { lines, table, doubts } = reading;
  const start = lines.at;
  const brackets = new Brackets(table, doubts, layout.pair);
  yield* readTokens(reading, layout, brackets);
  brackets.checkEnd(start, lines.at);
  while (layout.isCode && isClosing(yield* lines.ahead())) yield* lines.next();
}

function isClosing(line: Line | undefined): boolean {
  return line !== undefined && line.text.length < PART && CLOSING.test(line.text);
}

class Brackets implements Grammar {
  readonly opening: string;
  readonly closing: string;
  readonly #cells = new Uint8Array(MAX_SIDE + 1);
  #count = 0;
  #depth = 0;
  /** 2 where an outer array holds the rows, 1 where each row stands alone, and 0 until that is known. */
  #rowDepth = 0;

  constructor(
    readonly table: Table,
    readonly doubts: Doubts,
    pair: BracketsLayout["pair"],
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
      if (line.afterBlank && this.table.rows > 0) this.doubts.noteBlankAbove(line.line);
    } else if (token.written !== this.closing) {
      this.#rowDepth ||= 1;
      this.#cells[this.#count] = this.table.cell(token, line, index);
      if (this.#depth < this.#rowDepth) throw badInput(`this cell is in no row. ${CURE}`, place);
      checkSide("width", ++this.#count, place);
    } else if (this.#depth-- === this.#rowDepth) {
      this.table.push(this.#cells.subarray(0, this.#count), place);
      this.#count = 0;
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
