// Rows in brackets or braces: JSON, an array on each line, what Python and NumPy print, and source code.

import { badInput, type Place } from "../../base/errors.js";
import { checkSide, MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import type { Doubts } from "./doubts.js";
import type { BracketsLayout } from "./layout.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import { otherCode } from "./refusals.js";
import type { Reading } from "./scanner.js";
import type { Table } from "./table.js";
import { type Grammar, PART, readTokens } from "./tokens.js";
import type { Word } from "./words.js";

const CURE = "Give an array of rows, such as [[0, 1], [1, 0]].";
/** How far into a line the rows may open. */
const MAX_PREFIX = 200;
/** Rows that start their line, and an array of arrays after something else. `[[Int]]` and `[[u8; 2]; 2]` are types. */
const BARE_BRACKET = /^\s*\[(?=\s*($|[[\]\d"'-]|true|false))/i;
const OUTER_BRACKET = /\[(?=\s*(\[(?!(?!true|false)[a-z]\w*[\];])|$))/i;
/** What follows a brace that opens a row, or all the rows, and does not open a JSON object. */
const IN_BRACES = /^\s*(\{\s*($|["'])|\{?\s*([\d-]|true|false))/i;
/** `name =` or a notebook's prompt, and then calls that leave the cells as they are. */
const NAME = String.raw`^(?:Out\[\d+\]:)?(?:[^=\ufffd]+(?<!\([^)]*|[-+*/^&|!%~.<>])=)?\s*`;
export const BEFORE_BRACKETS = RegExp(
  String.raw`${NAME}((\w+\.)*(\w*(array|tensor)|matrix|constant|dataframe|uint8)\(\s*)*$`,
  "i",
);
/** The same with a type, as in `new int[][]`, or a declaration with no `=`, as in `vector<vector<int>> grid(`. */
const BEFORE_BRACES = RegExp(String.raw`${NAME}(([\p{L}\w\s:<>,.]|\[[^\]]*\]|\(\))*|[\w\s:<>,]+>(\s*\w+)?\s*\()$`, "u");
/** What closes `array([[0]], dtype=uint8)` or `grid = [[0]];`, or a block of Markdown. */
const CLOSING = /^(?:[\s,)`]|shape=\([\d, ]*\)|[a-z_]+=[^\s,()[\]]+(?=[,)])|[a-z][\w.]*\))*(?:;\s*)?$/i;

/** If the rows open on this line, reads up to their first bracket, and gives its kind. */
export function* readOpening(line: Line, lines: Lines): Steps<BracketsLayout["pair"] | undefined> {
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
  if (!(at === brace ? BEFORE_BRACES : BEFORE_BRACKETS).test(before)) throw otherCode(line);
  lines.rewind(line, at);
  return at === brace ? "{}" : "[]";
}

export function* readBrackets(reading: Reading, { pair }: BracketsLayout): Steps {
  const { lines, table, doubts } = reading;
  const start = lines.at;
  const brackets = new Brackets(table, doubts, pair);
  yield* readTokens(reading, brackets);
  brackets.checkEnd(start, lines.at);
  while (isClosing(yield* lines.ahead())) yield* lines.next();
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
