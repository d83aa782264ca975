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

const NAME = /^(?!(?:nan?|n\/a|null|none|inf)$)[\p{L}_]/iu;
/** What a printed array has in place of the rows that it leaves out. */
const ELLIPSIS = /[⋮⋱]|^[\s,;]*(\.\.|…)[\s,;.…]*$/;
const STARTS_AS_ROW = /^[\s"]*([01]+(?!\d)|255|true|false)/i;
/** A bracket that has cells in it, or that is left open. */
const OPENS_CODE = /[[{]\s*[01]\S*[\s,]+[01]|[([{]\s*$/;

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
    if (/^\s*\d+\s*$/.test(title.text)) doubts.warn("numberAboveGrid", title.line);
  }
}

/** Reads to the end of a text that has no size, in which only remarks may follow the rows. */
export function* checkFootnotes(first: Line, { lines, table }: Reading, layout: Layout): Steps {
  const isNumbered = layout.kind === "lines" && layout.index && /^\W*\d/.test(first.text);
  yield* refuseRow(first, layout, table.width);
  if (isNumbered || STARTS_AS_ROW.test(first.text)) throw damagedRow(first);
  for (let line = yield* lines.next(); line; line = yield* lines.next()) {
    if (!(yield* couldBeRow(line, layout, table.width))) continue;
    const fault = `${show(first.text.trim())} is not a row, yet line ${line.line} below it could be one`;
    throw badInput(`${fault}. Mend or remove this line, or give each grid a file of its own.`, first);
  }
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

/** The line's own separator. One with none is split into characters only where the rows are. */
function separatorFor({ text }: Line, layout: Layout): ReturnType<typeof separatorOf> {
  return separatorOf(text) || (isUnspaced(layout) ? "" : " ");
}

function isUnspaced(layout: Layout): boolean {
  return layout.kind === "lines" && !layout.separator;
}

function* couldBeRow(line: Line, layout: Layout, width: number): Steps<boolean> {
  const { words, cells } = yield* fieldsOf(line.text, separatorFor(line, layout));
  const isBareCells = !/[\p{L}2-9]/u.test(line.text) && /[01]\W+[01]/.test(line.text);
  if (
    ELLIPSIS.test(line.text) ||
    isBareCells ||
    holdsRow(line.text, width, isUnspaced(layout)) ||
    (cells > 1 && cells * 2 > words.length)
  )
    return true;
  if (words.length !== width) return false;
  // A line of the rows' length is a remark only if it is in words, and those do not repeat as cells do.
  const others = words.filter(({ cell }) => cell < 0).map(({ value }) => value);
  const names = others.filter((value) => NAME.test(value));
  const isInWords = names.length === width || (names.length > 0 && /\p{L}{2}|=/u.test(line.text));
  const distinct = new Set(others).size;
  return !isInWords || cells > 1 || cells * 2 >= width || (distinct <= 2 && distinct < others.length);
}

/** Whether a text has most of a row of cells side by side, whatever is between them and around them. */
function holdsRow(text: string, width: number, unspaced: boolean): boolean {
  let run = 0;
  for (const [word] of text.matchAll(/[\p{L}\d.]+(?:[+-]00)?/gu)) {
    run = cellOf(word) >= 0 ? run + 1 : 0;
    if (
      width > 1 &&
      (run === width || (run > 2 && run * 2 > width) || (unspaced && word.length >= width && /^[01]+$/.test(word)))
    )
      return true;
  }
  return false;
}
