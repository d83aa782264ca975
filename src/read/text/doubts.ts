// Every warning about a text. Each is for a reading that is the likeliest, and right if it is the one that was meant.

import type { Warning } from "../../base/types.js";
import type { Table } from "./table.js";

const WARNINGS = {
  numberAboveGrid: "passed over the number above the grid. If it is a size, give both the rows and the columns.",
  numberAboveSize: "passed over the number above the size. If it counts cases, give each a file of its own.",
  textAfterGrid: "passed over the text after the grid. If it is another grid, give it a file of its own.",
  twoGrids: "a blank line is above this row but not every row, so this may be two grids. Give each a file of its own.",
  sizeOrRows: "took this line and the next for the size, though they could be rows. Give the size on one line.",
  headerOrRow: "took this line for the columns' numbers, though it could be a row. If it is one, correct its 2.",
  indexOrCells: "took the first column for the rows' numbers, though it could be cells. If it is, correct its 2.",
};

export class Doubts {
  readonly #warnings: { message: string; line: number }[] = [];
  /** Rows with a blank line above them: how many, and the first one's line. */
  readonly #gaps = { count: 0, line: 0 };

  /** In the order of their lines, which is not always the order in which they were found. */
  warnings(): Warning[] {
    return this.#warnings.sort((a, b) => a.line - b.line);
  }

  warn(kind: keyof typeof WARNINGS, line: number): void {
    this.#warnings.push({ message: WARNINGS[kind], line });
  }

  noteBlankAbove(line: number): void {
    this.#gaps.count++;
    this.#gaps.line ||= line;
  }

  judgeBlanks({ size, rows }: Table): void {
    if (!size && this.#gaps.count > 0 && this.#gaps.count < rows - 1) this.warn("twoGrids", this.#gaps.line);
  }
}
