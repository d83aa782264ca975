// The position in a text. It moves a line at a time, skips blank lines and comments, and can go back to the last row.

import { badInput, type Place, show } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { CR, type Input, LF, MAX_IDLE_BYTES } from "../input.js";
import { firstWords } from "./fields.js";
import { isBrokenRow, type RowShape } from "./resemblance.js";
import { FILLED, isSeparator } from "./separators.js";

/** 64 bytes for each cell of the widest row. A longer line comes in parts. */
export const MAX_LINE = 4 * 2 ** 20;
const MAX_IDLE_LINES = 2 ** 18;
/** What follows the `#` of a spreadsheet's error: `#N/A`, `#REF!`, or before another cell, `###` and `#NV`. */
const ERROR = String.raw`N/A|[¡¿]?[\p{Lu}/0]{1,24}[!?]|(?!#*(TRUE|FALSE))[#\p{Lu}/_.]{2,24}[,;\t]"?([\d#]|TRUE|FALSE)`;
export const COMMENT = RegExp(String.raw`(?:^|\s)#(?!${ERROR})`, "u");
const BROKEN_ROW = "could be the broken first cell of a row. Mend it, or remove the line if it is a comment.";

/** A place, with its position in the file. */
export interface Mark extends Place {
  position: number;
  /** Whether it is in a comment that follows something else on its line. */
  inComment?: boolean;
}

/** A line without its comment, or a part of a very long one. */
export interface Line extends Mark {
  text: string;
  /** More of the line follows. */
  cut: boolean;
  afterBlank?: boolean;
  /** A line of nothing but separators that was passed over on the way to this one. */
  emptyAbove?: Line | undefined;
}

export function placeIn(line: Line, index: number): Place {
  return { line: line.line, column: line.column + index };
}

/** Just after the last separator, if one is near. */
function cutAt(bytes: Uint8Array, most: number): number {
  const last = bytes.subarray(most - 256, most).findLastIndex(isSeparator);
  return last < 0 ? most : most - 255 + last;
}

function endOfLine(bytes: Uint8Array, from: number, to: number): number {
  let at = from;
  while (at < to && bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}

export class Lines {
  #at: Mark;
  /** The line that reading had reached at the last row. */
  lastRow = 0;
  firstComment: Line | undefined;
  /** The shape of the first row. It is set only if the file has no size, which would show that a row is missing. */
  shape: RowShape | undefined;
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  constructor(
    readonly input: Input,
    readonly start: Place,
    readonly comment: RegExp,
  ) {
    this.#at = { ...start, position: input.position };
  }

  /** Where the next unread byte is. */
  get at(): Readonly<Mark> {
    return this.#at;
  }

  /** The next line that holds something, cut at `most` bytes. By default, separators alone are nothing. */
  *next(something = FILLED, most = MAX_LINE): Steps<Line | undefined> {
    let emptyAbove: Line | undefined;
    for (let afterBlank = false; yield* this.#has(0); yield) {
      const line = yield* this.#read(most);
      const comment = this.#commentIn(line);
      const text = comment < 0 ? line.text : line.text.slice(0, comment);
      this.#at.inComment = comment >= 0 && line.cut;
      if (something.test(text)) return { ...line, text, afterBlank, emptyAbove };
      if (comment >= 0 && this.shape && !line.inComment && (yield* isBrokenRow(line.text.slice(comment), this.shape)))
        throw badInput(`${show(firstWords(line.text)[0])} ${BROKEN_ROW}`, line);
      if (comment >= 0) this.firstComment ??= line;
      else if (line.column === 1 && !line.cut) {
        afterBlank = true;
        if (text.length > (emptyAbove?.text.length ?? 0)) emptyAbove = line;
      }
    }
    return undefined;
  }

  /** The line `count` lines on, which is left unread. */
  *ahead(count = 1): Steps<Line | undefined> {
    const here = this.#at;
    for (let i = 1; i < count; i++) yield* this.next();
    const line = yield* this.next();
    this.#at = here;
    return line;
  }

  /** Takes the first row's shape. The lines above it are read again, since a comment there may be a broken row. */
  *expectRows(shape: RowShape): Steps {
    const { position } = this.#at;
    this.shape = shape;
    this.#at = { ...this.start, position: this.input.position };
    while (this.#at.position < position) yield* this.next();
  }

  /** Goes back to a character of a line. */
  rewind(line: Line, index = 0): void {
    const bytes = new TextEncoder().encode(line.text.slice(0, index)).length;
    this.#at = { ...placeIn(line, index), position: line.position + bytes };
  }

  /** Marks the end of a row, so that the input can drop all that came before it. */
  endRow(end = this.#at): void {
    this.#at = end;
    this.lastRow = end.line;
    this.input.start = end.position - this.input.origin;
  }

  /** Zero-width spaces, and the Ctrl-Z that ends a DOS file, become spaces of as many bytes. */
  decode(bytes: Uint8Array): string {
    const text = this.#decoder.decode(bytes);
    return text.replace(/[\u200b\u2060]/g, "\u2003").replaceAll("\x1a", " ");
  }

  /** The index at which a comment starts, or -1. */
  #commentIn({ text, inComment }: Line): number {
    if (inComment) return 0;
    // The pattern is slow, and few lines need it.
    const first = text.indexOf("#");
    const start = first < 0 ? -1 : text.search(this.comment);
    // After one spreadsheet error, a later cell such as `#NV` is another, so the line is kept whole.
    return start > first && /^\t#(?![ \p{Ll}])/u.test(text.slice(start)) ? -1 : start;
  }

  /** Whether the file has a byte this far on. */
  #has(distance: number): Steps<boolean> {
    return this.input.need(this.#at.position - this.input.position + distance + 1);
  }

  #unread(): Uint8Array {
    return this.input.bytes.subarray(this.#at.position - this.input.origin, this.input.end);
  }

  *#read(most: number): Steps<Line> {
    const at = this.#at;
    let length = 0;
    for (let bytes = this.#unread(); ; bytes = this.#unread()) {
      length = endOfLine(bytes, length, Math.min(bytes.length, most + 1));
      if (length < bytes.length || length > most || !(yield* this.#has(length))) break;
    }
    const cut = length > most;
    if (cut) length = cutAt(this.#unread(), most);
    yield;
    const text = this.decode(this.#unread().subarray(0, length));
    yield;
    if (at.line - this.lastRow > MAX_IDLE_LINES || at.position + length - this.input.position > MAX_IDLE_BYTES) {
      throw badInput("too much text with no row of a grid. Remove what is not part of the grid.", at);
    }
    const ending = cut ? undefined : this.#unread()[length];
    if (ending === CR && (yield* this.#has(length + 1)) && this.#unread()[length + 1] === LF) length++;
    this.#at = ending
      ? { line: at.line + 1, column: 1, position: at.position + length + 1 }
      : { line: at.line, column: at.column + text.length, position: at.position + length };
    return { ...at, text, cut };
  }
}
