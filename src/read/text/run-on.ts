// Cells below a size, with no line for each row: as scanf and cin take them, and as P1 has them.

import { badInput } from "../../base/errors.js";
import { type Line, type Lines, placeIn } from "./lines.js";
import { FILLER, MARKS } from "./separators.js";
import type { Table } from "./table.js";
import type { Grammar } from "./tokens.js";
import type { Word } from "./words.js";

export class RunOn implements Grammar {
  readonly opening = "";
  readonly closing = "";

  constructor(
    readonly table: Table,
    readonly lines: Lines,
  ) {}

  /** Unspaced digits are matched one by one. A bar is passed over, since it may show where a row ends. */
  pattern(): RegExp {
    return RegExp(`[${MARKS}]|[01](?![.e])|[^${FILLER}|]+`, "gi");
  }

  take(token: Word, line: Line, index: number): boolean {
    const { table } = this;
    if (table.full) {
      if (token.cell < 0 || line.line > this.lines.lastRow) return false;
      throw badInput("more cells than the size declares. Remove them, or correct the size.", placeIn(line, index));
    }
    if (table.addCell(token, line, index) === table.width) table.endRow(line);
    return true;
  }
}
