// No row is dropped in silence: a title or a comment that could be one gets an error or a warning.

import type { CheeseError } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { cellOf, fieldsOf, isNumber, separatorOf } from "./fields.js";
import { type Line, placeIn } from "./lines.js";
import { badCell } from "./refusals.js";
import type { Table } from "./table.js";

/** A cell, or a run of them, that is not part of a name, a date or another number. */
const CELL = /(?<![\p{L}\d_./-])(?:[01]+(?:\.0*)?|255|true|false)(?![./:-]?\d)/iu;
const NAME = /^(?!(?:nan?|n\/a|null|none|inf)$)[\p{L}_]/iu;
/** What a spreadsheet shows for a broken cell in any language, or for one that is too narrow. */
const BROKEN_CELL = /^#(##+|[.#]*\.[.#]*|[¡¿]?\p{Lu}[^\d\p{Ll}]*)$/u;

/** Judges lines that were passed over, once the rows' width is known. */
export function* judge(lines: Line[], table: Table): Steps {
  const { width, separator, size } = table;
  for (const line of lines) {
    yield;
    const isComment = /^\s*#/.test(line.text);
    const { values, starts, cells } = yield* fieldsOf(line.text, separatorOf(line.text) || (separator ? " " : ""));
    const numbers = separator !== undefined && values.length > 0 && values.every(isNumber);
    const bad = values.findIndex((value) => cellOf(value) < 0);
    const error = (): CheeseError => badCell(values[bad], placeIn(line, starts[bad]));
    const fits = bad >= 0 && values.length === width;
    const isBroken = isComment && BROKEN_CELL.test(values[0]);
    if (fits && (numbers || cells * 2 >= width) && (isComment ? isBroken && !size : separator !== undefined))
      throw error();
    // If rows turn out to be missing below a size, this is why.
    if (size && (isComment ? fits && isBroken : bad >= 0 && table.rows === 0)) table.suspect ??= error();
    if (numbers) table.warn("passed over the number above the grid", line.line);
    else if (!size && (cells > 0 || (yield* couldBeRow(line.whole ?? line.text, table)))) {
      table.warn("passed over this line, which could be a row", line.line);
    }
  }
}

function* couldBeRow(whole: string, { width, separator = "," }: Table): Steps<boolean> {
  const start = whole.slice(0, 65536);
  if ((separator ? CELL : /[01]/).test(start) || (/\d/.test(start) && !/\p{L}/u.test(start))) return true;
  if (!/[^\s,;"']/.test(whole)) return whole.split(separator || " ", width).length === width;
  const text = whole.replace(/^\s*#+\s*(?=[\p{L}\d])/u, "");
  const { values } = yield* fieldsOf(text, separatorOf(text) || (separator && " "));
  const isHeading = values.every((value) => NAME.test(value)) && new Set(values).size === values.length;
  return values.length === width && !isHeading;
}
