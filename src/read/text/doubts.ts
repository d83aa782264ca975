// Every warning about a text. Each says which reading was chosen, and what to do if another was meant.

import type { Warning } from "../../base/types.js";
import type { Side } from "./resemblance.js";
import type { Table } from "./table.js";

const WARNINGS = {
  numberAboveGrid: "passed over the number above the grid. If it is a size, give both the rows and the columns.",
  numberAboveSize: "passed over the number above the size. If it counts cases, give each case a file of its own.",
  textAfterGrid: "passed over the text after the grid. If it is another grid, give it a file of its own.",
  noteOrRow: "passed over this line as a note, though it could be a damaged row. If it is a row, mend its cells.",
  twoGrids: "this may be two grids, as only some rows have a blank line above them. Give each grid a file of its own.",
  sizeOrRows: "took this line and the next for the size, though they could be rows. Write the size on one line.",
  headerOrRow: "took this line for the columns' numbers, though it could be a row with a wrong 2. If so, mend it.",
  indexOrCells: "took the first column for the rows' numbers, though it could be cells with a wrong 2. If so, mend it.",
};

export class Doubts {
  readonly #warnings: { message: string; line: number }[] = [];
  /** The lines of the rows that have a blank line above them. */
  readonly gaps: number[] = [];
  /** Rules that are as long as a row. On both sides they are a frame, but on one they could be rows with no values. */
  readonly rules = new Map<Side, number>();

  /** In the order of their lines, which is not always the order in which they were found. */
  warnings(): Warning[] {
    if (this.rules.size === 1) for (const line of this.rules.values()) this.warn("noteOrRow", line);
    return this.#warnings.sort((a, b) => a.line - b.line);
  }

  warn(kind: keyof typeof WARNINGS, line: number): void {
    this.#warnings.push({ message: WARNINGS[kind], line });
  }

  judgeBlanks({ size, rows }: Table): void {
    if (!size && this.gaps.length > 0 && this.gaps.length < rows - 1) this.warn("twoGrids", this.gaps[0]);
  }
}
