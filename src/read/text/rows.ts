// Text with one row on each line.

import { badInput } from "../../base/errors.js";
import { MAX_SIDE } from "../../base/limits.js";
import type { Steps } from "../../base/steps.js";
import { type Fields, fieldsOf, isNumber } from "./fields.js";
import { type Line, placeIn } from "./lines.js";
import { judge } from "./passed-over.js";
import { badCell } from "./refusals.js";
import type { Scanner } from "./scanner.js";

/** A row with more than this around a cell is parsed rather than scanned. */
const MAX_LITERAL = 1024;

/** Reads rows from `first` on, each after its number if the first has one. The line that ends them is left unread. */
export function* readRows(scanner: Scanner, first: Line, firstFields: Fields, firstNumber?: number): Steps {
  const { lines, table, gaps } = scanner;
  const { separator, indent } = firstFields;
  const skip = firstNumber === undefined ? 0 : 1;
  const numberOf = (row: number): string => String(row + (firstNumber ?? 0));
  table.separator = separator;
  for (let line: Line | undefined = first; line; line = table.full ? undefined : yield* lines.next()) {
    const { text } = line;
    const fields: Fields = line === first ? firstFields : yield* fieldsOf(text, separator);
    const { values, starts, ends } = fields;
    if (table.rows > 0 && !table.size && !(yield* looksLikeRow(line, fields, table.width + skip))) {
      lines.rewind(line);
      break;
    }
    if (table.rows > 0 && line.afterBlank) scanner.countGap(line.line);
    // Empty cells before every row alike are a margin. Before only some, they are missing cells.
    if (table.size ? fields.indent > 0 && values.length < table.width : fields.indent !== indent) {
      throw badCell("", table.size || fields.indent > indent ? line : first);
    }
    if (skip && values[0] !== numberOf(table.rows)) {
      throw badInput(`the rows are numbered, and this one should be ${numberOf(table.rows)}`, line);
    }
    const cells = new Uint8Array(Math.max(0, values.length - skip));
    for (let i = skip; i < values.length; i++) {
      cells[i - skip] = table.cell(values[i], line, starts[i]);
      if (i % 4096 === 0) yield;
    }
    if (line.cut && values.length <= MAX_SIDE) throw badInput("this line is too long", line);
    const surplus = (table.width || MAX_SIDE) + skip;
    table.push(cells, placeIn(line, surplus < values.length ? starts[surplus] : text.trimEnd().length));
    yield* judge(lines.passedOver.splice(0), table);
    lines.commit();

    for (const cell of [0, 1]) {
      const i = cells.indexOf(cell) + skip;
      if (i >= skip) scanner.spellings[cell] = text.slice(starts[i], ends[i]);
    }
    // A blank must follow a row's number, if nothing else does.
    const opening = unpadded(text.slice(0, starts[skip]), separator).replace(/\d$/, `$&${text[ends[0]]}`);
    yield* scanner.scan({
      opening,
      firstNumber,
      gap: unpadded(text.slice(ends[skip], starts[skip + 1]), separator),
      closing: unpadded(text.slice(ends[values.length - 1]), separator),
      unspaced: separator === "",
    });
  }
  if (!table.size && gaps.count > 0 && gaps.count < table.rows - 1) {
    table.warn("a blank line is above this row but not every row: this may be two grids", gaps.line);
  }
}

/** Without the blanks at its ends, which the scanner passes over anyway. */
function unpadded(text: string, separator: string): string {
  return text.slice(0, MAX_LITERAL).replace(separator === "\t" ? /^ +| +$/g : /^[ \t]+|[ \t]+$/g, "");
}

/** With no size to go by, the grid ends at the first line that could not be a damaged row. */
function* looksLikeRow(line: Line, { values, cells }: Fields, width: number): Steps<boolean> {
  if (cells * 2 > values.length) return true;
  const own = yield* fieldsOf(line.text);
  if (own.values.length > 2 && own.cells * 2 > own.values.length) return true;
  return values.length === width && (cells > 0 || (width !== 2 && values.every(isNumber)));
}
