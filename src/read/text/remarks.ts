// The lines above and below the rows. A remark is passed over, but a line that could be a row never is.

import { badInput, type CheeseError, show } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { BEFORE_BRACKETS } from "./brackets.js";
import { fieldsOf, separatorOf } from "./fields.js";
import type { Layout } from "./layout.js";
import { type Line, placeIn } from "./lines.js";
import { badCell, foreignRows, otherCode } from "./refusals.js";
import type { Reading } from "./scanner.js";
import { cellOf } from "./words.js";

const NAME = /^[\p{L}_]/u;
/** What programs write for a cell that has no value. */
const MISSING = /(?<![\p{L}\d])(nan?|n\/a|null|none|inf)(?![\p{L}\d])/giu;
/** What a printed array has in place of the rows that it leaves out. */
const ELLIPSIS = /[⋮⋱]|^[\s,;]*(\.\.|…)[\s,;.…]*$/;
const LONE_NUMBER = /^\s*\d+\s*$/;
const STARTS_AS_ROW = /^[\s"]*([01]+(?!\d)|255|true|false)/i;
/** A bracket that has cells in it, a call that is left open, or a line that goes on. */
const OPENS_CODE = /[[{]\s*[01][\w.]{0,24}[\s,]+[01]|\([^()]*$|([[{\\~]|[\w)]\s+[-^])\s*$/;

/** Refuses a title that could be a row. If the rows fill their size, none is lost, so it must be nearly one. */
export function* checkTitles({ table, doubts }: Reading, layout: Layout): Steps {
  for (const title of layout.titles) {
    if (layout.kind === "brackets" && OPENS_CODE.test(title.text) && !BEFORE_BRACKETS.test(title.text))
      throw otherCode(title);
    const { words, cells, indent } = yield* fieldsOf(title.text);
    // A line with an empty corner over the rows' numbers is their heading.
    if (layout.kind === "lines" && layout.index && indent > layout.indent) continue;
    const isSuspect = !table.full || (words.length === table.width && cells * 2 >= table.width);
    if (isSuspect) yield* refuseRow(title, layout, table.width);
    if (LONE_NUMBER.test(title.text)) doubts.warn("numberAboveGrid", title.line);
  }
}

/** Reads to the end of a text that has no size, in which only remarks may follow the rows. */
export function* checkFootnotes(first: Line, { lines, table }: Reading, layout: Layout): Steps {
  const isNumbered = layout.kind === "lines" && layout.index && /^\W*\d/.test(first.text);
  yield* refuseRow(first, layout, table.width);
  if (isNumbered || STARTS_AS_ROW.test(first.text) || isWordless(first)) throw damagedRow(first);
  for (let line = yield* lines.next(); line; line = yield* lines.next()) {
    if (!isWordless(line) && !(yield* couldBeRow(line, layout, table.width))) continue;
    const fault = `${show(first.text.trim())} is not a row, yet line ${line.line} below it could be one`;
    throw badInput(`${fault}. Mend or remove this line, or give each grid a file of its own.`, first);
  }
}

/** Whether a line has only numbers, as the rows of a grid of any other form do. A lone `4` may be the answer. */
function isWordless({ text }: Line): boolean {
  return !/\p{L}/u.test(text) && /^\W*[01]|\d[\s,;]+\d/.test(text);
}

function* refuseRow(line: Line, layout: Layout, width: number): Steps {
  if (!(yield* couldBeRow(line, layout, width))) return;
  const { words, starts } = yield* fieldsOf(line.text, separatorFor(line, layout));
  const bad = words.findIndex(({ cell }) => cell < 0);
  if (bad < 0 || /^[01]{2}/.test(words[bad].value)) throw damagedRow(line);
  throw foreignRows(line) ?? badCell(words[bad].value, placeIn(line, starts[bad]));
}

function damagedRow(line: Line): CheeseError {
  return (
    foreignRows(line) ?? badInput(`${show(line.text.trim())} could be a damaged row. Mend it, or remove it.`, line)
  );
}

/** The rows' separator if the line has it, or else its own. With none, it is split as unspaced rows are. */
function separatorFor({ text }: Line, layout: Layout): ReturnType<typeof separatorOf> {
  if (layout.kind === "lines" && layout.separator && text.trim().includes(layout.separator)) return layout.separator;
  return separatorOf(text) || (isUnspaced(layout) ? "" : " ");
}

function isUnspaced(layout: Layout): boolean {
  return layout.kind === "lines" && !layout.separator;
}

function* couldBeRow(line: Line, layout: Layout, width: number): Steps<boolean> {
  const text = line.text.replace(MISSING, "0");
  const { words, cells } = yield* fieldsOf(text, separatorFor(line, layout));
  const isBare = !/\p{L}/u.test(text) && /\b[01]\W+[01]\b/.test(text);
  const isMostlyCells = words.length > 1 && cells * 2 + +(words[0].cell >= 0) > words.length;
  if (ELLIPSIS.test(text) || isBare || isMostlyCells || holdsRow(text, width, isUnspaced(layout))) return true;
  if (words.length !== width) return false;
  // A line of the rows' length is a remark only if it is in words, and those do not repeat as cells do.
  const others = words.filter(({ cell }) => cell < 0).map(({ value }) => value);
  const names = others.filter((value) => NAME.test(value));
  const isInWords = names.length === width || (names.length > 0 && /\p{L}{2}|=/u.test(text));
  const distinct = new Set(others).size;
  return !isInWords || cells > 1 || cells * 2 >= width || (distinct <= 2 && distinct < others.length);
}

/** Whether a text has most of a row in it, whatever is between the cells and around them. */
function holdsRow(text: string, width: number, unspaced: boolean): boolean {
  const digits = text.replace(/true|false|255/gi, "1");
  const bits = digits.replace(/[^01]/g, "").length;
  const others = digits.replace(/[^\p{L}2-9]/gu, "");
  const isMany = unspaced && !others ? bits > 0 : bits > 1 && bits * 2 >= width;
  // One stray character beside half a row is damage, but `10`, `10x10` and `v1.0` are titles.
  if (/^[^xv]?$/i.test(others) && !LONE_NUMBER.test(text) && isMany) return true;
  if (unspaced && !/\d/.test(others) && bits > 2 && bits >= width - 1) return true;
  let run = 0;
  for (const [word] of text.matchAll(/[\p{L}\d.]+(?:[+-]00)?/gu)) {
    run = cellOf(word) >= 0 ? run + 1 : 0;
    const isWholeRow = unspaced && word.length >= width && /^[01]+$/.test(word);
    if (width > 1 && (run === width || (run > 2 && run * 2 > width) || isWholeRow)) return true;
  }
  return false;
}
