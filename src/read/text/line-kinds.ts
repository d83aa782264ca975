// Names what a line is that the reader passed over. What follows from the name is for doubts.ts to say.

import type { Steps } from "../../base/steps.js";
import { holdsRow, withoutCodeComment, wordsIn } from "./comments.js";
import { type Fields, fieldsOf, separatorOf, valuesOf } from "./fields.js";
import type { Layout } from "./layout.js";
import type { Line } from "./lines.js";
import { foreignRows } from "./refusals.js";
import { FILLED } from "./separators.js";
import { cellOf, isNumber } from "./words.js";

/** A "suspect" is to blame only if the rows fall short of the size. */
export type LineKind = "harmless" | "number" | "possible row" | "row in comment" | "suspect" | "damaged row";

/** What is known of the grid when a line is judged. */
type Known = { readonly layout: Layout; readonly width: number; readonly rows: number };

/** A cell, or a run of them, that is not part of a name, a date or another number. */
const CELL = /(?<![\p{L}\d_./-])(?:[01]+(?:\.0*)?|255|true|false)(?![./:-]?\d)/iu;
const NAME = /^(?!(?:nan?|n\/a|null|none|inf)$)[\p{L}_]/iu;
/** What a spreadsheet shows for a broken cell in any language, or for one that is too narrow. */
const BROKEN_CELL = /^#(##+|#*\.[.#]*|[¡¿]?\p{Lu}[^\d\p{Ll}]*)$/u;

export function* kindOfLine(line: Line, fields: Fields, known: Known): Steps<LineKind> {
  if (line.inComment) return kindOfTrailingComment(line, known);
  const kind = isComment(line) ? kindOfComment(fields, known) : kindOfTitle(line, fields, known);
  if (kind) return kind;
  // A size shows whether a row was lost.
  if (known.layout.size) return "harmless";
  return fields.cells > 0 || (yield* couldBeRow(line.whole ?? line.text, known)) ? "possible row" : "harmless";
}

/** These often number their rows, so a few cells prove nothing. */
function kindOfTrailingComment({ text }: Line, { layout, width }: Known): LineKind {
  if (layout.size) return "harmless";
  const form = layout.kind === "lines" && !layout.separator ? "unspaced" : "spaced";
  return holdsRow(text, width, layout.kind === "brackets" ? "bracketed" : form) ? "row in comment" : "harmless";
}

function kindOfComment(fields: Fields, { layout, width }: Known): LineKind | undefined {
  if (fields.words.length !== width || !BROKEN_CELL.test(fields.words[0].value)) return undefined;
  if (layout.size) return "suspect";
  return fields.cells * 2 >= width ? "damaged row" : undefined;
}

function kindOfTitle(line: Line, fields: Fields, { layout, width, rows }: Known): LineKind | undefined {
  const { words, cells } = fields;
  const isDamaged = cells < words.length;
  if (layout.kind === "lines" && words.length > 0) {
    const allNumbers = valuesOf(fields).every(isNumber);
    if (isDamaged && words.length === width && (allNumbers || cells * 2 >= width)) return "damaged row";
    if (allNumbers) return "number";
  }
  if (!isDamaged) return undefined;
  if (layout.size) return rows === 0 || isRowInOtherForm(line, width) ? "suspect" : undefined;
  return isRowInOtherForm(line, width) ? "damaged row" : undefined;
}

/** Whether a line is one of the grid's own rows, in a form that is not read or with mixed separators, as `0 1 0,` is. */
function isRowInOtherForm(line: Line, width: number): boolean {
  const text = withoutCodeComment(line.text);
  if (foreignRows(line)) {
    // A literal that is commented out, or closed on its line, is no part of a grid below it.
    return width === 0 || (!/[\]}]/.test(text) && holdsRow(text, width, "unspaced"));
  }
  return width > 1 && holdsRow(text, width, "spaced") && wordsIn(text).every((word) => cellOf(word) >= 0);
}

function* couldBeRow(whole: string, { layout, width }: Known): Steps<boolean> {
  const separator = layout.kind === "lines" ? layout.separator : ",";
  const start = whole.slice(0, 65536);
  if ((separator ? CELL : /[01]/).test(start) || (/\d/.test(start) && !/\p{L}/u.test(start))) return true;
  if (!FILLED.test(whole)) {
    // Only where a line is a row can it be one of empty cells. Tabs alone are blanks, unless they separate cells.
    const hasCells = layout.kind === "lines" && (separator === "\t" || /\S/.test(whole));
    return hasCells && whole.split(separator || " ", width).length === width;
  }
  const text = whole.replace(/^\s*#+\s*(?=[\p{L}\d])/u, "");
  const values = valuesOf(yield* fieldsOf(text, separatorOf(text) || (separator && " ")));
  const isHeading = values.every((value) => NAME.test(value)) && new Set(values).size === values.length;
  return values.length === width && !isHeading;
}

/** The first line that was not understood. Titles and comments count only if all are. */
export function firstUnread(passedOver: Line[]): Line | undefined {
  const filled = passedOver.filter(({ text, inComment }) => !inComment && FILLED.test(text));
  const others = filled.filter((line) => !isComment(line));
  return others.find((line) => !isProse(line)) ?? others[0] ?? filled[0];
}

function isComment({ text }: Line): boolean {
  return /^\s*#/.test(text);
}

/** Whether a line has a word in it, and no cell, as a title has. */
function isProse({ text }: Line): boolean {
  const start = text.slice(0, 200);
  return /\p{L}{3}/u.test(start) && !CELL.test(start);
}
