// Rows in brackets: JSON, one JSON array on each line, and what Python and NumPy print.
// It is read token by token, so a large file is never held and deep nesting ends at once.

import { badInput, type Place, show } from "../errors.js";
import { MAX_SIDE } from "../limits.js";
import type { Steps } from "../steps.js";
import { badCell, cellOf } from "./fields.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import { type Table, tooMany } from "./table.js";

class Brackets {
  depth = 0;
  /** 2 where an outer array holds the rows, 1 where each row stands alone, and 0 until that is known. */
  rowDepth = 0;
  private readonly cells = new Uint8Array(MAX_SIDE);
  private count = 0;
  private previous = "";

  constructor(private readonly table: Table) {}

  /** Whether the grid is over, given the token that comes next. */
  endsAt(token: string): boolean {
    return this.depth === 0 && this.rowDepth > 0 && (this.rowDepth === 2 || (token !== "[" && token !== ","));
  }

  take(token: string, place: Place): void {
    if (token === "[") this.open(place);
    else if (token === "]") this.close(place);
    else if (token !== ",") this.value(token.replace(/^(["'])(.*)\1$/, "$2"), place);
    else if (this.previous === "," || this.previous === "[") throw badCell("", place);
    this.previous = token;
  }

  private open(place: Place): void {
    if (++this.depth > (this.rowDepth || 2))
      throw badInput("these arrays are nested too deeply: expected rows of cells", place);
    if (this.depth === 2) this.rowDepth = 2;
  }

  private close(place: Place): void {
    if (this.depth-- !== this.rowDepth) return;
    this.table.expectRow(this.count, place);
    this.table.push(this.cells.subarray(0, this.count), place.line);
    this.count = 0;
  }

  private value(value: string, place: Place): void {
    this.rowDepth ||= 1;
    if (this.depth !== this.rowDepth) throw badInput(`expected a row in brackets, not ${show(value)}`, place);
    const cell = cellOf(value);
    if (cell < 0) throw badCell(value || '""', place);
    if (this.count === MAX_SIDE) throw tooMany("cells in a row", place);
    this.cells[this.count++] = cell;
  }
}

/** Reads rows from `first` on. What follows them is left unread. */
export function* readJson(first: Line, lines: Lines, table: Table): Steps {
  const brackets = new Brackets(table);
  const token = /[[\],]|[^\s[\],]+/g;
  const checkEnd = (place: Place): void => {
    if (brackets.depth > 0) throw badInput("the file ends before the closing bracket", place);
    if (brackets.rowDepth === 1 && table.rows === 1 && !table.size) {
      throw badInput("this is a flat array, which has no shape: expected an array of rows", first);
    }
  };
  for (let line: Line | undefined = first; line; line = yield* lines.next(true)) {
    for (let match = token.exec(line.text); match; match = token.exec(line.text)) {
      const place = placeIn(line, match.index);
      if (brackets.endsAt(match[0])) {
        lines.putBack({ ...line, ...place, text: line.text.slice(match.index) });
        return checkEnd(place);
      }
      brackets.take(match[0], place);
      if (match[0] !== "]") continue;
      if (brackets.rowDepth === 0) return;
      yield;
    }
  }
  checkEnd(lines.place);
}
