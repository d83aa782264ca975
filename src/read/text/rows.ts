// Text with one row on each line.

import { badInput } from "../../base/errors.js";
import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { type Dialect, spellingsOf, utf8 } from "./dialect.js";
import { type Fields, fieldsOf } from "./fields.js";
import type { LinesLayout } from "./layout.js";
import { type Line, placeIn } from "./lines.js";
import { checkNumbering } from "./numbering.js";
import { badCell } from "./refusals.js";
import { continuesRows } from "./resemblance.js";
import { type Reading, scan } from "./scanner.js";
import type { Table } from "./table.js";
import { Vocabulary, type Word } from "./words.js";

/** Parses a row, lets the scanner take all that are like it, and so on. The line that ends the rows is left unread. */
export function* readRows(reading: Reading, layout: LinesLayout): Steps {
  const { lines, table, doubts } = reading;
  const vocabulary = new Vocabulary();
  while (!table.full) {
    const line = yield* lines.next();
    if (!line) break;
    const fields = yield* fieldsOf(line.text, layout.separator, vocabulary);
    if (lines.shape && !(yield* continuesRows(line.text, fields, lines.shape))) {
      lines.rewind(line);
      break;
    }
    if (table.rows > 0 && line.afterBlank) doubts.gaps.push(line.line);
    if (lines.shape) refuseEmptyRow(line.emptyAbove, layout, table);
    checkStart(line, fields, layout, table);
    pushRow(line, fields, firstCell(layout), table);
    if (!table.size && !lines.shape) yield* lines.expectRows({ ...layout, width: table.width });
    lines.endRow();
    const spellings = vocabulary.spellings.filter((word) => table.accepts(word));
    if (table.hasRoom) yield* scan(reading, dialectOf(line, fields, layout, spellings));
  }
  doubts.judgeBlanks(table);
  checkNumbering(layout, table, doubts);
}

/** Which word of a line is the row's first cell. */
function firstCell({ index }: LinesLayout): number {
  return index ? 1 : 0;
}

/** Empty cells above or below the grid are a margin, but a whole row of them within it has lost its cells. */
function refuseEmptyRow(line: Line | undefined, { separator }: LinesLayout, { width }: Table): void {
  const hasCells = line && (separator === "\t" || /\S/.test(line.text));
  if (hasCells && line.text.split(separator || " ", width).length === width) throw badCell("", line);
}

/** Checks what stands before a row's cells. Empty cells are a margin if every row has them alike. */
function checkStart(line: Line, { words, indent }: Fields, layout: LinesLayout, table: Table): void {
  if (table.size ? indent > 0 && words.length < table.width : indent > layout.indent) throw badCell("", line);
  if (!table.size && indent < layout.indent) throw badCell("", layout.firstRow);
  const number = layout.index && String(layout.index.first + table.rows);
  if (number && words[0]?.value !== number)
    throw badInput(`the rows are numbered, and this one should be ${number}. Check for a lost row.`, line);
}

function pushRow(line: Line, { words, starts }: Fields, first: number, table: Table): void {
  for (let i = first; i < words.length; i++) table.addCell(words[i], line, starts[i]);
  if (line.cut && words.length <= MAX_SIDE) throw badInput("this line is too long. Keep each row within 4 MiB.", line);
  const surplus = (table.width || MAX_SIDE) + first;
  table.endRow(placeIn(line, surplus < words.length ? starts[surplus] : line.text.trimEnd().length));
}

function dialectOf({ text }: Line, { words, starts }: Fields, layout: LinesLayout, spellings: Word[]): Dialect {
  const first = firstCell(layout);
  const tabbed = layout.separator === "\t";
  const endOf = (i: number): number => starts[i] + words[i].written.length;
  const between = (from: number, to: number | undefined): string => unpadded(text.slice(from, to), tabbed);
  return {
    spellings: spellingsOf(spellings),
    // A blank must follow a row's number, if nothing else does.
    opening: utf8(between(0, starts[first]).replace(/\d$/, `$&${text[endOf(0)]}`)),
    gap: utf8(between(endOf(first), starts[first + 1])),
    closing: utf8(between(endOf(words.length - 1), undefined)),
    firstNumber: layout.index?.first,
    unspaced: layout.separator === "",
    wraps: false,
    tabbed,
  };
}

/** Without the blanks at its ends, which the scanner passes over anyway. */
function unpadded(text: string, tabbed: boolean): string {
  return (tabbed ? /[^ ](.*[^ ])?/s : /[^ \t](.*[^ \t])?/s).exec(text)?.[0] ?? "";
}
