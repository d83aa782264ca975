// Takes rows straight from the bytes, for as long as they keep to the dialect of the last row that was
// parsed. It reads a row's ends and any odd gap itself, and has the matcher take the runs between.
// A row that strays is left unread, for the parser to learn from or to explain.

import type { Steps } from "../../base/steps.js";
import { type Matcher, WINDOW_BYTES } from "../../grid/sink.js";
import { CR, LF, SPACE, TAB } from "../input.js";
import { type Lines, MAX_LINE } from "./lines.js";
import { TOKEN_BYTES } from "./script-matcher.js";
import type { Table } from "./table.js";

/** The matcher's window holds a row, then two tokens, then text. It reads a little past each. */
const TOKENS = 65536 + 64;
const TEXT = TOKENS + 2 * TOKEN_BYTES;
const TEXT_BYTES = WINDOW_BYTES - TEXT - 2 * TOKEN_BYTES;
/** As a token's length: longer than any text can match. */
const UNKNOWN = 255;
const MAX_BLANKS = 4096;

/** What stands before a row's cells, between them and after them, blanks apart. */
export interface Dialect {
  opening: string;
  /** Where the opening has the row's number in it: that of the first row. */
  firstNumber?: number;
  gap: string;
  closing: string;
  /** Whether cells may touch. */
  unspaced: boolean;
}

export class Scanner {
  /** How air and cheese are written. The parser keeps this up to date. */
  readonly spellings: string[] = [];
  /** Rows with a blank line above them: how many, and the first one's line. */
  readonly gaps = { count: 0, line: 0 };
  /** The index in the input's bytes, the line, and the position in the file at which that starts. */
  #at = 0;
  #line = 0;
  #lineStart = 0;
  /** Set on looking past the bytes that have come so far. */
  #starved = false;
  /** Line breaks in each of the matcher's tokens. */
  #breaks = 0;
  /** The positions in the file of the text that the matcher holds. */
  #loaded = { from: 0, to: 0 };

  constructor(
    readonly lines: Lines,
    readonly table: Table,
    readonly matcher: Matcher,
  ) {}

  countGap(line: number): void {
    this.gaps.count++;
    this.gaps.line ||= line;
  }

  *scan({ opening, firstNumber, gap, closing, unspaced }: Dialect): Steps {
    const { lines, table, matcher } = this;
    const { input } = lines;
    const wraps = table.separator === undefined;
    const [air, cheese, before, between, after] = [this.spellings[0], this.spellings[1], opening, gap, closing].map(
      (text) => (text === undefined ? undefined : utf8(text)),
    );
    // Where rows share lines, columns are counted here, and in bytes.
    if (table.pending || lines.at.inComment || (wraps && /[^ -~]/.test(this.spellings.join()))) return;
    const skipGap = (): boolean => {
      const from = this.#at;
      const found = this.#blanks(wraps) && (this.#take(between) || wraps) && this.#blanks(wraps);
      return found && (unspaced || this.#at > from);
    };
    const skipOpening = (): boolean => {
      const numbered = firstNumber === undefined ? before : before?.replace(/\d+/, String(firstNumber + table.rows));
      if (wraps) skipGap();
      return this.#blanks(true) && this.#take(numbered) && this.#blanks(wraps);
    };
    const skipClosing = (): boolean => {
      if (wraps && !closing) return (unspaced ? /[\s,;01]/ : /[\s,;]/).test(String.fromCharCode(this.#peek(0)));
      return this.#blanks(wraps) && this.#take(after) && (wraps || (this.#blanks(false) && isBreak(this.#peek(0))));
    };
    // A view, which is emptied whenever the window moves.
    let row: Uint8Array = new Uint8Array(0);
    this.#forget(0);
    this.#forget(1);

    for (let { position, line, column } = lines.at, lineStart = position - column + 1; !table.full; ) {
      const { window } = matcher;
      for (let x = 0, ran = 0; ; ) {
        this.#at = position - input.origin;
        this.#line = line;
        this.#lineStart = lineStart;
        this.#starved = false;
        if (x === table.width && skipClosing()) break;
        const cell =
          x < table.width && (x > 0 ? skipGap() : skipOpening())
            ? this.#take(cheese)
              ? 1
              : this.#take(air)
                ? 0
                : -1
            : -1;
        if (cell < 0) {
          if (this.#starved && input.available < MAX_LINE && (yield* input.need(input.available + 1))) continue;
          return;
        }
        // A lone line break is where a row wraps, and no reason to give up the tokens.
        const breaks = this.#line - line;
        if (x > 0 && (breaks === this.#breaks || ran === 0)) this.#learn(cell, position - input.origin, breaks);
        window[x++] = cell;
        ran = this.#match(x);
        x += ran;
        position = input.origin + this.#at;
        line = this.#line;
        lineStart = this.#lineStart;
      }
      if (line - lines.at.line > (lines.at.column > 1 ? 1 : 0)) this.countGap(line);
      position = input.origin + this.#at;
      line = this.#line;
      lineStart = this.#lineStart;
      lines.at = { line, column: position - lineStart + 1, position };
      lines.commit();
      if (row.length === 0) row = window.subarray(0, table.width);
      table.push(row, lines.at);
    }
  }

  #peek(distance: number): number {
    const { bytes, end } = this.lines.input;
    if (this.#at + distance < end) return bytes[this.#at + distance];
    this.#starved = true;
    return -1;
  }

  #take(text: string | undefined): boolean {
    if (text === undefined) return false;
    for (let i = 0; i < text.length; i++) if (this.#peek(i) !== text.charCodeAt(i)) return false;
    this.#at += text.length;
    return true;
  }

  /** Returns false if there are too many. */
  #blanks(andBreaks: boolean): boolean {
    for (const most = this.#at + MAX_BLANKS; this.#at < most; this.#at++) {
      const byte = this.#peek(0);
      if (andBreaks && isBreak(byte)) {
        if (byte === LF || this.#peek(1) !== LF) this.#line++;
        this.#lineStart = this.lines.input.origin + this.#at + 1;
      } else if (byte !== SPACE && (byte !== TAB || this.table.separator === "\t")) return true;
    }
    return false;
  }

  #forget(cell: number): void {
    this.matcher.window.fill(UNKNOWN, TOKENS + cell * TOKEN_BYTES, TOKENS + (cell + 1) * TOKEN_BYTES);
  }

  /** Makes the bytes just read the matcher's token for a cell. */
  #learn(cell: number, from: number, breaks: number): void {
    const { window } = this.matcher;
    const { bytes } = this.lines.input;
    const token = TOKENS + cell * TOKEN_BYTES;
    const length = this.#at - from;
    if (length >= TOKEN_BYTES) return;
    for (let i = 0; i < TOKEN_BYTES; i++) window[token + i] = i < length ? bytes[from + i] : 0;
    window[token + TOKEN_BYTES - 1] = length;
    if (breaks !== this.#breaks) this.#forget(1 - cell);
    this.#breaks = breaks;
  }

  /** Has the matcher go on from cell `x`. Returns how many cells it took. */
  #match(x: number): number {
    const { bytes, origin, end } = this.lines.input;
    const position = origin + this.#at;
    if (position < this.#loaded.from || position + TOKEN_BYTES > this.#loaded.to) {
      const text = bytes.subarray(this.#at, Math.min(end, this.#at + TEXT_BYTES));
      this.matcher.window.set(text, TEXT);
      this.#loaded = { from: position, to: position + text.length };
    }
    const { from, to } = this.#loaded;
    const matched = this.matcher.match(TOKENS, TEXT + position - from, TEXT + to - from, x);
    const cells = (matched & 0xffff) - x;
    this.#at += matched >> 16;
    if (cells > 0 && this.#breaks > 0) {
      this.#line += cells * this.#breaks;
      for (this.#lineStart = origin + this.#at; !isBreak(bytes[this.#lineStart - origin - 1]); ) this.#lineStart--;
    }
    return cells;
  }
}

function isBreak(byte: number): boolean {
  return byte === LF || byte === CR;
}

/** Text as UTF-8, with a character for each byte. */
function utf8(text: string): string {
  return String.fromCharCode(...new TextEncoder().encode(text));
}
