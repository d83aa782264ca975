// The numbered header and index that pandas and R write by default.

import { badInput } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import type { Doubts } from "./doubts.js";
import { type Fields, fieldsOf, firstWords } from "./fields.js";
import type { LinesLayout } from "./layout.js";
import type { Line, Lines } from "./lines.js";
import type { Table } from "./table.js";

/** Numbers start at 0 or 1. Beside an empty corner they may start anywhere, as those of a cropped frame do. */
function countsUp({ words, indent }: Fields, prefix = ""): boolean {
  const written = Number(words[0]?.value.slice(prefix.length));
  const first = written === 0 || (indent > 0 && written > 1) ? written : 1;
  return words.every(({ value }, x) => value === prefix + (first + x));
}

/** Whether a heading has an empty field, or a missing one, over the first value of a row. */
function leavesRoom(heading: Fields, row: Fields): boolean {
  const numbered = heading.words.length > 1 && (countsUp(heading) || countsUp(heading, "V"));
  return heading.words.length === row.words.length - 1 && (heading.indent > row.indent || numbered);
}

/** The header, if a line numbers the columns. Two numbers could be a row, unless they stand over an index. */
export function* headerOf(line: Line, row: Fields, lines: Lines, doubts: Doubts): Steps<LinesLayout["header"]> {
  const { words, indent } = row;
  if (words.length === 0 || !countsUp(row)) return undefined;
  const isOverIndex = indent > 0 && leavesRoom(row, yield* fieldsOf((yield* lines.ahead())?.text));
  if (words.length <= 2 && !isOverIndex) return undefined;
  if (words.at(-1)?.value === "2" && indent === 0) doubts.warn("headerOrRow", line.line);
  return { place: line, columns: words.length };
}

/** The index, if the first row has a number: as its heading shows, or the next rows by counting up to 3. */
export function* indexOf(row: Fields, heading: Fields | undefined, lines: Lines): Steps<LinesLayout["index"]> {
  const { words, separator, cells } = row;
  if (!separator || words.length < 2 || !/^(0|[1-9]\d*)$/.test(words[0].value)) return undefined;
  const first = Number(words[0].value);
  if (heading && leavesRoom(heading, row) && (first <= 1 || countsUp(heading))) return { first, vouched: true };
  if (first > 1 || cells < words.length) return undefined;
  for (let number = first + 1; number <= 3; number++) {
    const line = yield* lines.ahead(number - first);
    if (!line && number === 3) break;
    if (firstWords(line?.text)[0] !== String(number)) return undefined;
    const next = yield* fieldsOf(line?.text, separator);
    if (next.words.length !== words.length || next.cells < cells - 1) return undefined;
  }
  return { first, vouched: false };
}

/** Checks what only the whole grid shows. An index that ends at 2 could as well be cells, with one of them wrong. */
export function checkNumbering({ header, index, firstRow }: LinesLayout, table: Table, doubts: Doubts): void {
  if (header && header.columns !== table.width)
    throw badInput("the columns are numbered, but do not match the rows. Correct or remove this line.", header.place);
  if (!header && index && !index.vouched && index.first + table.rows === 3) doubts.warn("indexOrCells", firstRow.line);
}
