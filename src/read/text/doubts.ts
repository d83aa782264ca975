// What the reader is unsure of, and every warning that it gives. No row is dropped in silence: a title or a
// comment that could be one gets an error or a warning.

import { badInput, type CheeseError, type Place, plural } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import type { Warning } from "../../base/types.js";
import { type Fields, fieldsOf, separatorOf } from "./fields.js";
import type { Layout } from "./layout.js";
import { firstUnread, kindOfLine } from "./line-kinds.js";
import { type Line, placeIn } from "./lines.js";
import { badCell, foreignRows, notUnderstood } from "./refusals.js";
import type { Table } from "./table.js";

const WARNINGS = {
  possibleRow: "passed over this line, which could be a row. Mend it if it is one, or else give a size line.",
  rowInComment: "passed over the comment on this line, which could be a row. If it is one, give it a line of its own.",
  numberAboveGrid: "passed over the number above the grid. If it is a size, give both the rows and the columns.",
  numberAboveSize: "passed over the number above the size. If it counts cases, give each a file of its own.",
  textAfterGrid: "passed over the text after the grid. If it is another grid, give it a file of its own.",
  twoGrids: "a blank line is above this row but not every row, so this may be two grids. Give each a file of its own.",
  sizeOrRows: "took this line and the next for the size, though they could be rows. Give the size on one line.",
  headerOrRow: "took this line for the columns' numbers, though it could be a row. If it is one, correct its 2.",
  indexOrCells: "took the first column for the rows' numbers, though it could be cells. If it is, correct its 2.",
};
/** Each kind of warning is counted apart, so that many of one cannot hide another. */
const MAX_OF_A_KIND = 100;

export class Doubts {
  readonly #warnings: { message: string; line: number }[] = [];
  /** Lines that were passed over, and are not judged yet. */
  #passedOver: Line[] = [];
  #suspect: CheeseError | undefined;
  /** Rows with a blank line above them: how many, and the first one's line. */
  readonly #gaps = { count: 0, line: 0 };

  /** In the order of their lines, which is not always the order in which they were found. */
  warnings(): Warning[] {
    return this.#warnings.sort((a, b) => a.line - b.line);
  }

  warn(kind: keyof typeof WARNINGS, line: number): void {
    const message = WARNINGS[kind];
    const given = this.#warnings.filter((warning) => warning.message === message).map((warning) => warning.line);
    if (given.length < MAX_OF_A_KIND && !given.includes(line)) this.#warnings.push({ message, line });
  }

  passOver(line: Line): void {
    this.#passedOver.push(line);
  }

  /** Nothing above a size can be one of its rows. */
  forgetAbove(size: Line): void {
    this.#passedOver = this.#passedOver.filter(({ position }) => position > size.position);
  }

  noteBlankAbove(line: number): void {
    this.#gaps.count++;
    this.#gaps.line ||= line;
  }

  judgeBlanks({ size, rows }: Table): void {
    if (!size && this.#gaps.count > 0 && this.#gaps.count < rows - 1) this.warn("twoGrids", this.#gaps.line);
  }

  /** Judges the lines that were passed over, once the rows' width is known. */
  *judge({ width, rows }: Table, layout: Layout): Steps {
    const unsplit = layout.kind === "lines" && layout.separator ? " " : "";
    for (const line of this.#passedOver.splice(0)) {
      yield;
      const fields = yield* fieldsOf(line.text, separatorOf(line.text) || unsplit);
      switch (yield* kindOfLine(line, fields, { layout, width, rows })) {
        case "damaged row":
          throw firstBadCell(line, fields);
        case "suspect":
          this.#suspect ??= firstBadCell(line, fields);
          break;
        case "number":
          this.warn("numberAboveGrid", line.line);
          break;
        case "row in comment":
          this.warn("rowInComment", line.line);
          break;
        case "possible row":
          this.warn("possibleRow", line.line);
      }
    }
  }

  /** Judges the last lines. If rows are missing at `end`, it blames the line that best explains that. */
  *judgeEnd(table: Table, layout: Layout, end: Place): Steps {
    const { size, rows } = table;
    const unread = rows === 0 && firstUnread(this.#passedOver);
    yield* this.judge(table, layout);
    if (size ? table.full : rows > 0) return;
    if (this.#suspect) throw this.#suspect;
    const missing = size ? `${plural(size.height, "row")} declared, ${rows} found` : "no grid found";
    if (unread) throw notUnderstood(missing, unread);
    throw badInput(
      `${missing}. ${size ? "Add the missing rows, or correct the size." : "Give rows of 0s and 1s."}`,
      end,
    );
  }
}

function firstBadCell(line: Line, { words, starts }: Fields): CheeseError {
  const bad = words.findIndex(({ cell }) => cell < 0);
  return foreignRows(line) ?? badCell(words[bad].value, placeIn(line, starts[bad]));
}
