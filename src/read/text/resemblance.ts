// Could this line be a row? The tests for a first row, a later row, a comment and a note are all here.

import type { Steps } from "../../base/steps.js";
import { type Fields, fieldsOf, separatorOf } from "./fields.js";
import type { Separator } from "./separators.js";
import { cellOf, isNumber, unquote } from "./words.js";

/** What a file's rows look like. Only rows on lines of their own have a separator, or a number before their cells. */
export interface RowShape {
  readonly width: number;
  readonly separator?: Separator;
  readonly index?: object | undefined;
}

/** A "doubtful" line is in words, but has cells where a row would. A "rule", such as `-----`, is as long as a row. */
export type Resemblance = "row" | "doubtful" | "rule" | "note";
export type Side = "above" | "just below" | "below";

/** What a printed array has in place of the rows that it leaves out. */
export const ELLIPSIS = /[⋮⋱]|^[\s,;]*(\.\.|…)[\s,;.…]*$/;
/** What programs write for a cell that has no value. */
const MISSING = /(?<![\p{L}\d])(nan?|n\/a|null|none|inf)(?![\p{L}\d])/giu;
/** A line that says what a cell means, such as `0 = air` or `1: cheese`. */
const LEGEND =
  /^[\s"'(]*(\p{L}+:\s*)?(0|1|255|true|false)["']?( *([=:→]|[=-]>)| +([–—-]|is|means) )\s*["']?(\p{L}{2}|\p{Lo})/iu;
const RULE = /^\s*[-=_~*+–—─━═]+\s*$/;
export const LONE_NUMBER = /^\s*\d+\s*$/;
const STARTS_WITH_CELL = /^[\s"]*([01]+(?!\d)|255|true|false)/i;
/** No program writes a longer error in place of a cell. */
const MAX_BROKEN_CELL = 255;

/** Whether a line is a row, even with no other to compare it to: it is all numbers, or nearly all cells. */
export function isRow({ words, separator, cells }: Fields): boolean {
  const filled = words.filter(({ value }) => value);
  if (cells === filled.length || (separator && filled.every(({ value }) => isNumber(value)))) return filled.length > 0;
  return cells > (separator ? 2 : 7) && cells * 2 > filled.length;
}

/** With no size, the rows go on for as long as most of a line is cells, by their separator or by its own. */
export function* continuesRows(text: string, fields: Fields, shape: RowShape): Steps<boolean> {
  return fitsRow(fields, shape) || isMostlyCells(fields) || isMostlyCells(yield* fieldsOf(text));
}

/** Whether a line has as many fields as a row, and most of a row's cells. */
export function fitsRow({ words, cells }: Fields, { width, index }: RowShape): boolean {
  return words.length === (index ? width + 1 : width) && cells * 2 > width;
}

/** Whether a comment is really a row with a broken first cell. It is not if its `#` only hides a whole row. */
export function* isBrokenRow(comment: string, { separator, width, index }: RowShape): Steps<boolean> {
  // Most comments are shorter than a row, and need not be split.
  if (comment.length < width) return false;
  const text = comment.trim().replace(/\s# [^\s#\d].*/, "");
  // A comment that hides a row is as long as one, so its start is judged before the rest is split.
  const first = (yield* fieldsOf(text.slice(0, MAX_BROKEN_CELL + 1), separator)).words[0]?.value ?? "";
  const hidden = unquote(first.replace(/^#+\s*/, ""));
  // `# nan` hides a missing cell, but `#N/A` is a spreadsheet's.
  const hidesCell = cellOf(first.includes(" ") ? hidden.replace(MISSING, "0") : hidden) >= 0;
  if (first.length > MAX_BROKEN_CELL || (index ? isNumber(hidden) : hidesCell)) return false;
  const rest = (yield* fieldsOf(text, separator)).words.slice(1).map(({ value }) => value);
  if (rest.length !== (index ? width : width - 1)) return false;
  const isLost = (value: string): boolean => !value || (separator !== "" && /^#(?!\d)/.test(value));
  return rest.every((value) => isLost(value) || cellOf(value.replace(MISSING, "0")) >= 0);
}

/** Judges a line that is not read as a row. The one just below the rows could also be a row that was cut short. */
export function* resemblanceOf(line: string, shape: RowShape, side: Side): Steps<Resemblance> {
  const isLegend = LEGEND.test(line) && !line.split(/[,;\t]/).some(endsInCell);
  const text = isLegend ? line : line.replace(MISSING, "0");
  const fields = yield* fieldsAsRow(text, shape);
  const { words, cells } = fields;
  if (ELLIPSIS.test(text) || isBare(line, side) || holdsRow(text, shape)) return "row";
  if ((words.length > 1 && isMostlyCells(fields)) || (side === "below" && fitsRow(fields, shape))) return "row";
  if (isLegend) return "note";
  const isAsLong = words.length === shape.width;
  if (isAsLong && !isInWords(text, fields)) return RULE.test(text) ? "rule" : "row";
  if (side === "just below" && shape.index && /^\W*\d/.test(line)) return "row";
  const isHalfARow = cells * 2 === words.length && words[0].cell >= 0;
  const isCutShort = side === "just below" && STARTS_WITH_CELL.test(line);
  if (isHalfARow || isCutShort) return /\p{L}{2}/u.test(line) && !beginsAsRow(fields, shape) ? "doubtful" : "row";
  return isAsLong && fields.separator === shape.separator && cells > (side === "just below" ? 0 : 1)
    ? "doubtful"
    : "note";
}

/** Splits a line at the rows' separator if it has that, or else at its own. */
export function fieldsAsRow(text: string, { separator }: RowShape): Steps<Fields> {
  if (separator && text.trim().includes(separator)) return fieldsOf(text, separator);
  return fieldsOf(text, separatorOf(text) || (separator === "" ? "" : " "));
}

/** Whether a line's first cell is followed as it is in a row: by a second, or by a separator that words do not have. */
function beginsAsRow({ words, separator }: Fields, shape: RowShape): boolean {
  if (words.length < 2 || words[0].cell < 0) return false;
  return STARTS_WITH_CELL.test(words[1].value) || (separator === shape.separator && /[,;\t]/.test(separator));
}

/** Whether a field is a cell, or ends in a lone 0 or 1. A legend has no such field: it gives each cell a meaning. */
function endsInCell(field: string): boolean {
  return cellOf(unquote(field.trim())) >= 0 || /\s[01](\.0+)?\s*$/.test(field);
}

function isMostlyCells({ words, cells }: Fields): boolean {
  return cells * 2 > words.length;
}

/** Whether a line has cells and no letter. Below the rows any numbers count, but a lone `12` may be the answer. */
function isBare(line: string, side: Side): boolean {
  const text = line.replace(MISSING, "0");
  if (/\p{L}/u.test(text)) return false;
  return /\b[01]\W+[01]\b/.test(text) || (side !== "above" && /^\W*(0|1[01]*\b)|\d[\s,;]+\d/.test(line));
}

/** Whether a line reads as headings do: it has words, which outnumber its cells and do not repeat as cells do. */
function isInWords(text: string, { words, cells }: Fields): boolean {
  const others = words.filter(({ cell }) => cell < 0).map(({ value }) => value);
  const names = others.filter((value) => /^[\p{L}_]/u.test(value));
  const hasWords = names.length === words.length || (names.length > 0 && /\p{L}{2}|=/u.test(text));
  return hasWords && others.length > cells && new Set(others).size >= Math.min(3, others.length);
}

/** Whether a text has most of a row in it, whatever is between the cells and around them. */
function holdsRow(text: string, { width, separator }: RowShape): boolean {
  const digits = text.replace(/true|false|255/gi, "1");
  const bits = digits.replace(/[^01]/g, "").length;
  const strays = digits.replace(/[^\p{L}2-9]/gu, "");
  const hasHalf = separator === "" && !strays ? bits > 0 : bits > 1 && bits * 2 >= width;
  // One stray character beside half a row is damage, but `102`, `10x10` and `v1.0` are titles.
  if (hasHalf && /^[^xv]?$/i.test(strays) && !LONE_NUMBER.test(text)) return true;
  if (separator === "" && !/\d/.test(strays) && bits > 2 && bits >= width - 1) return true;
  let run = 0;
  for (const [word] of text.matchAll(/[\p{L}\d.]+(?:[+-]00)?/gu)) {
    run = cellOf(word) >= 0 ? run + 1 : 0;
    const isWholeRow = separator === "" && word.length >= width && /^[01]+$/.test(word);
    if (width > 1 && (run === width || (run > 2 && run * 2 > width) || isWholeRow)) return true;
  }
  return false;
}
