// Looks ahead in the bytes for the parts of a row. Nothing that it passes counts as read until the row is whole.

import { finish } from "../../base/steps.js";
import { CR, HASH, LF, SPACE, TAB } from "../input.js";
import type { Dialect } from "./dialect.js";
import { COMMENT, type Lines, type Mark } from "./lines.js";
import { isBrokenRow } from "./resemblance.js";
import { isSeparator } from "./separators.js";

const MAX_BLANKS = 4096;

export class Probe {
  /** The position in the file, and its line. */
  position = 0;
  line = 0;
  /** Set on looking past the bytes that have come so far. */
  starved = false;
  /** The line on which the row opens if a blank line is just above it, and otherwise 0. */
  belowBlank = 0;
  /** The position at which the line starts. */
  #lineStart = 0;
  #lastBlankLine = 0;

  constructor(
    readonly lines: Lines,
    readonly dialect: Dialect,
  ) {}

  mark(): Mark {
    return { position: this.position, line: this.line, column: this.position - this.#lineStart + 1 };
  }

  moveTo({ position, line, column }: Mark): void {
    this.position = position;
    this.line = line;
    this.#lineStart = position - column + 1;
    this.starved = false;
  }

  /** Passes what stands before row `y`. Like the next two, it returns false if that is not there. */
  opening(y: number): boolean {
    const { opening, gap, firstNumber, wraps } = this.dialect;
    this.#lastBlankLine = -1;
    if (!this.#blanks(true) || (wraps && this.#take(gap) && !this.#blanks(true))) return false;
    this.belowBlank = this.#lastBlankLine === this.line - 1 ? this.line : 0;
    const numbered = firstNumber === undefined ? opening : opening.replace(/\d+/, String(firstNumber + y));
    return this.#take(numbered) && this.#blanks(wraps);
  }

  gap(): boolean {
    const { gap, wraps, unspaced } = this.dialect;
    const from = this.position;
    const found = this.#blanks(wraps) && (this.#take(gap) || wraps) && this.#blanks(wraps);
    return found && (unspaced || this.position > from);
  }

  closing(): boolean {
    const { closing, wraps, unspaced } = this.dialect;
    if (!wraps) return this.#blanks(false) && this.#take(closing) && this.#blanks(false) && this.#lineBreak();
    if (closing) return this.#blanks(true) && this.#take(closing);
    // With nothing to close the row, only what follows shows that its last cell is whole.
    const next = this.#peek(0);
    return isSeparator(next) || isBreak(next) || (unspaced && /[01]/.test(String.fromCharCode(next)));
  }

  /** Passes a cell, and gives it as 0 or 1, or -1 if there is none. */
  cell(): number {
    for (const { text, cell } of this.dialect.spellings) if (this.#take(text)) return cell;
    return -1;
  }

  /** Passes bytes that the matcher has taken. */
  skip(length: number, breaks: number): void {
    const { bytes, origin } = this.lines.input;
    this.position += length;
    if (breaks === 0) return;
    this.line += breaks;
    this.#lineStart = this.position;
    while (!isBreak(bytes[this.#lineStart - origin - 1])) this.#lineStart--;
  }

  #peek(distance: number): number {
    const { bytes, origin, end } = this.lines.input;
    const at = this.position - origin + distance;
    if (at < end) return bytes[at];
    this.starved = true;
    return -1;
  }

  #take(text: string): boolean {
    for (let i = 0; i < text.length; i++) if (this.#peek(i) !== text.charCodeAt(i)) return false;
    this.position += text.length;
    return true;
  }

  #lineBreak(): boolean {
    const byte = this.#peek(0);
    if (!isBreak(byte)) return false;
    this.position += byte === CR && this.#peek(1) === LF ? 2 : 1;
    this.line++;
    this.#lineStart = this.position;
    return true;
  }

  /** A comment counts as a blank. Returns false if there are too many. */
  #blanks(andBreaks: boolean): boolean {
    for (const from = this.position; this.position - from < MAX_BLANKS; ) {
      const byte = this.#peek(0);
      const isLineBlank = this.#lineStart >= from;
      if (byte === HASH && (this.position > from || this.position === this.#lineStart)) {
        if (!this.#comment(isLineBlank)) return false;
        // A line with a comment is not blank, and nor does it part a blank line from the row below.
        if (isLineBlank && andBreaks && this.#lineBreak() && this.#lastBlankLine === this.line - 2)
          this.#lastBlankLine++;
      } else if (byte === SPACE || (byte === TAB && !this.dialect.tabbed) || (byte === TAB && this.#peek(1) === HASH)) {
        this.position++;
      } else if (!andBreaks || !this.#lineBreak()) return true;
      else if (isLineBlank) this.#lastBlankLine = this.line - 1;
    }
    return false;
  }

  /** Passes a comment, unless it could be a broken cell, or is very long. Those are for the parser. */
  #comment(isAloneOnLine: boolean): boolean {
    let length = 0;
    while (length < MAX_BLANKS && this.#peek(length) >= 0 && !isBreak(this.#peek(length))) length++;
    if (!isBreak(this.#peek(length))) return false;
    // Only a whole line can be a broken row, and no spreadsheet's error starts with "# ". Most comments need no decoding.
    const shape = isAloneOnLine ? this.lines.shape : undefined;
    if (shape || this.#peek(1) !== SPACE) {
      const start = this.position - this.lines.input.origin;
      const text = this.lines.decode(this.lines.input.bytes.subarray(start, start + length));
      if (text.search(COMMENT) !== 0 || (shape && finish(isBrokenRow(text, shape)))) return false;
    }
    this.position += length;
    return true;
  }
}

function isBreak(byte: number): boolean {
  return byte === LF || byte === CR;
}
