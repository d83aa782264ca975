// What the reader is unsure of. No row is dropped in silence: a title or a comment that could be one gets
// an error or a warning.

import type { CheeseError } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import type { Warning } from "../../base/types.js";
import { type Fields, fieldsOf, separatorOf, valuesOf } from "./fields.js";
import type { Layout } from "./layout.js";
import { type Line, placeIn } from "./lines.js";
import { badCell } from "./refusals.js";
import { FILLED, type Separator } from "./separators.js";
import type { Table } from "./table.js";
import { isNumber } from "./words.js";

const MAX_WARNINGS = 100;
/** A cell, or a run of them, that is not part of a name, a date or another number. */
const CELL = /(?<![\p{L}\d_./-])(?:[01]+(?:\.0*)?|255|true|false)(?![./:-]?\d)/iu;
const NAME = /^(?!(?:nan?|n\/a|null|none|inf)$)[\p{L}_]/iu;
/** What a spreadsheet shows for a broken cell in any language, or for one that is too narrow. */
const BROKEN_CELL = /^#(##+|#*\.[.#]*|[¡¿]?\p{Lu}[^\d\p{Ll}]*)$/u;

export class Doubts {
  readonly #warnings: Warning[] = [];
  /** Lines that were passed over, and are not judged yet. */
  #passedOver: Line[] = [];
  #suspect: CheeseError | undefined;
  /** Rows with a blank line above them: how many, and the first one's line. */
  readonly #gaps = { count: 0, line: 0 };

  get warnings(): readonly Warning[] {
    return this.#warnings;
  }

  /** The error for a line that was passed over but looks like a damaged row, in case a row turns out to be missing. */
  get suspect(): CheeseError | undefined {
    return this.#suspect;
  }

  /** The first line that was not understood, of those not judged yet. Titles and comments count only if all are. */
  get firstPassedOver(): Line | undefined {
    const filled = this.#passedOver.filter(({ text }) => FILLED.test(text));
    const others = filled.filter((line) => !isComment(line));
    return others.find((line) => !isProse(line)) ?? others[0] ?? filled[0];
  }

  warn(message: string, line: number): void {
    if (this.#warnings.length < MAX_WARNINGS) this.#warnings.push({ message, line });
  }

  passOver(line: Line): void {
    this.#passedOver.push(line);
  }

  /** Nothing above a size can be one of its rows. */
  forgetAbove(size: Line): void {
    this.#passedOver = this.#passedOver.filter(({ position }) => position > size.position);
  }

  noteBlankAbove(line: number): void {
    this.#gaps.count++;
    this.#gaps.line ||= line;
  }

  judgeBlanks({ size, rows }: Table): void {
    if (size || this.#gaps.count === 0 || this.#gaps.count >= rows - 1) return;
    this.warn("a blank line is above this row but not every row: this may be two grids", this.#gaps.line);
  }

  /** Judges the lines that were passed over, once the rows' width is known. */
  *judge(table: Table, layout: Layout): Steps {
    for (const line of this.#passedOver.splice(0)) {
      yield;
      yield* this.#judgeLine(line, table, layout);
    }
  }

  *#judgeLine(line: Line, { width, size, rows }: Table, layout: Layout): Steps {
    const hasLines = layout.kind === "lines";
    const separator = hasLines ? layout.separator : ",";
    const fields = yield* fieldsOf(line.text, separatorOf(line.text) || (hasLines && separator ? " " : ""));
    const { words, cells } = fields;
    const allNumbers = hasLines && words.length > 0 && valuesOf(fields).every(isNumber);
    const isDamaged = cells < words.length;
    const fits = isDamaged && words.length === width;
    const nearlyCells = fits && (allNumbers || cells * 2 >= width);

    if (isComment(line)) {
      const isBroken = fits && BROKEN_CELL.test(words[0].value);
      if (isBroken && size) this.#suspect ??= firstBadCell(line, fields);
      else if (isBroken && nearlyCells) throw firstBadCell(line, fields);
    } else if (nearlyCells && hasLines) throw firstBadCell(line, fields);
    else if (isDamaged && size && rows === 0) this.#suspect ??= firstBadCell(line, fields);

    if (allNumbers) this.warn("passed over the number above the grid", line.line);
    else if (!size && (cells > 0 || (yield* couldBeRow(line.whole ?? line.text, width, separator)))) {
      this.warn("passed over this line, which could be a row", line.line);
    }
  }
}

function isComment({ text }: Line): boolean {
  return /^\s*#/.test(text);
}

/** Whether a line has a word in it, and no cell, as a title has. */
function isProse({ text }: Line): boolean {
  const start = text.slice(0, 200);
  return /\p{L}{3}/u.test(start) && !CELL.test(start);
}

function firstBadCell(line: Line, { words, starts }: Fields): CheeseError {
  const bad = words.findIndex(({ cell }) => cell < 0);
  return badCell(words[bad].value, placeIn(line, starts[bad]));
}

function* couldBeRow(whole: string, width: number, separator: Separator): Steps<boolean> {
  const start = whole.slice(0, 65536);
  if ((separator ? CELL : /[01]/).test(start) || (/\d/.test(start) && !/\p{L}/u.test(start))) return true;
  if (!FILLED.test(whole)) return whole.split(separator || " ", width).length === width;
  const text = whole.replace(/^\s*#+\s*(?=[\p{L}\d])/u, "");
  const values = valuesOf(yield* fieldsOf(text, separatorOf(text) || (separator && " ")));
  const isHeading = values.every((value) => NAME.test(value)) && new Set(values).size === values.length;
  return values.length === width && !isHeading;
}
