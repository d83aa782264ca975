// Cuts text into lines, and passes over those that hold nothing.

import { badInput, type Place } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import type { Input } from "../input.js";
import type { Table } from "./table.js";

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const COMMA = 0x2c;
const SEMICOLON = 0x3b;

/** 64 bytes for each cell of the widest row. A longer line comes in parts. */
const MAX_LINE = 4 * 2 ** 20;
/** How much may pass with no row in it, so that endless text is refused. */
const MAX_IDLE_BYTES = 3 * MAX_LINE;
const MAX_IDLE_LINES = 2 ** 18;
/** Room for what follows the last digit of a clean row. */
const ROW_ENDING = 4;

/** `#N/A` and its kin are a spreadsheet's broken cells, and must not hide a row. */
const COMMENT = /(?:^|\s)#(?!N\/A|[A-Z/0]+[!?])/;
/** Zero-width spaces, and the Ctrl-Z that ends a DOS file. */
const INVISIBLE = /[\u200b\u2060\cZ]/g;

/** A line without its comment, or a part of a very long one. `column` is where it starts. */
export interface Line extends Place {
  text: string;
  /** More of the line follows. */
  cut: boolean;
  afterBlank: boolean;
}

export function placeIn(line: Line, index: number): Place {
  return { line: line.line, column: line.column + index };
}

export function restOf(line: Line, index: number): Line {
  return { ...line, ...placeIn(line, index), text: line.text.slice(index) };
}

function isSeparator(byte: number): boolean {
  return byte === SPACE || byte === COMMA || byte === TAB || byte === SEMICOLON;
}

export class Lines {
  /** Where the next unread byte is. */
  readonly place: Place = { line: 1, column: 1 };
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  readonly #ahead: Line[] = [];
  #inComment = false;
  #idle = { rows: 0, bytes: 0, lines: 0 };
  readonly #input: Input;
  readonly #table: Table;

  constructor(input: Input, table: Table) {
    this.#input = input;
    this.#table = table;
  }

  /** The next line that holds something. By default, separators alone are nothing. */
  *next(something = /[^\s,;"']/): Steps<Line | undefined> {
    if (this.#ahead.length > 0) return this.#ahead.shift();
    for (let afterBlank = false; yield* this.#input.need(1); yield) {
      const line = yield* this.#read();
      const comment = this.#inComment ? 0 : line.text.includes("#") ? line.text.search(COMMENT) : -1;
      this.#inComment = comment >= 0 && line.cut;
      if (comment >= 0) line.text = line.text.slice(0, comment);
      line.afterBlank = afterBlank;
      if (something.test(line.text)) return line;
      afterBlank ||= comment < 0;
    }
    return undefined;
  }

  /** Makes `lines` the next ones again. */
  putBack(...lines: (Line | undefined)[]): void {
    this.#ahead.unshift(...lines.filter((line) => !!line));
  }

  /**
   * Sends the lines that follow to the table as bytes, for as long as they are clean rows, with
   * `separator` between their digits, or nothing where that is 0.
   */
  *scanRows(separator: number): Steps {
    const { place } = this;
    const input = this.#input;
    const table = this.#table;
    const length = separator ? 2 * table.width - 1 : table.width;
    while (this.#ahead.length === 0 && !table.full) {
      if (input.available < length + ROW_ENDING && !(yield* input.need(length + ROW_ENDING))) return;
      const { bytes, start } = input;
      let end = start + length;
      if (bytes[end] === SPACE || (separator && bytes[end] === separator)) end++;
      if (bytes[end] === CR && bytes[end + 1] === LF) end++;
      if ((bytes[end] !== LF && bytes[end] !== CR) || !table.scan(input.peek(length), separator, place.line)) return;
      input.start = end + 1;
      place.line++;
    }
  }

  *#read(): Steps<Line> {
    const { place } = this;
    const input = this.#input;
    let length = 0;
    do length = this.#findBreak(length);
    while (length === input.available && length <= MAX_LINE && (yield* input.need(length + 1)));

    const cut = length > MAX_LINE;
    if (cut) length = input.peek(MAX_LINE).findLastIndex(isSeparator) + 1 || MAX_LINE;
    const text = this.#decoder.decode(input.peek(length)).replace(INVISIBLE, " ");
    const line = { line: place.line, column: place.column, text, cut, afterBlank: false };
    input.start += length;
    this.#checkIdle(length, line);

    place.column += text.length;
    if (!cut && input.available > 0) {
      const ending = input.bytes[input.start++];
      if (ending === CR && (yield* input.need(1)) && input.bytes[input.start] === LF) input.start++;
      place.line++;
      place.column = 1;
    }
    return line;
  }

  /** The length of the line, or of as much of it as has arrived. No break lies before `from`. */
  #findBreak(from: number): number {
    const { bytes, start, end } = this.#input;
    let at = start + from;
    while (at < end && bytes[at] !== LF && bytes[at] !== CR) at++;
    return at - start;
  }

  #checkIdle(bytes: number, line: Line): void {
    const { rows } = this.#table;
    if (this.#idle.rows !== rows) this.#idle = { rows, bytes: 0, lines: 0 };
    this.#idle.bytes += bytes;
    if (++this.#idle.lines > MAX_IDLE_LINES || this.#idle.bytes > MAX_IDLE_BYTES) {
      throw badInput("too much text with no row of a grid", line);
    }
    if (rows === 0 && line.text.includes("\0")) {
      throw badInput("this is binary data: expected UTF-8 text, PBM or { width, height, data }", line);
    }
  }
}
