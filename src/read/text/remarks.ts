// The lines above and below the rows. Titles and notes are passed over, but a line that could be a row is refused.

import { badInput, show } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import { isCodeAbove, isCodeAfter } from "./code.js";
import type { Doubts } from "./doubts.js";
import { fieldsOf, firstWords } from "./fields.js";
import type { Layout } from "./layout.js";
import { type Line, placeIn } from "./lines.js";
import { badCell, foreignRows, otherCode } from "./refusals.js";
import { ELLIPSIS, fieldsAsRow, fitsRow, LONE_NUMBER, type RowShape, resemblanceOf, type Side } from "./resemblance.js";
import type { Reading } from "./scanner.js";
import { sizeOf } from "./size.js";
import { isNumber } from "./words.js";

export function* checkTitles({ table, doubts }: Reading, layout: Layout): Steps {
  const shape: RowShape = { ...layout, width: table.width };
  for (const title of layout.titles) {
    if (layout.kind === "brackets" && isCodeAbove(title)) throw otherCode(title);
    const { words, cells, indent } = yield* fieldsOf(title.text);
    // A line with an empty corner over the rows' numbers is their heading.
    if (layout.kind === "lines" && layout.index && indent > layout.indent) continue;
    // If the rows fill their size, none is lost, so only a title that is nearly a row is suspect.
    if (!table.full || (words.length === table.width && cells * 2 >= table.width))
      yield* judge(title, shape, "above", doubts);
    if (LONE_NUMBER.test(title.text)) doubts.warn("numberAboveGrid", title.line);
  }
}

/** Checks the text after the rows, which starts with `first`. */
export function* checkNotes(first: Line, reading: Reading, layout: Layout): Steps {
  const { lines, table, doubts } = reading;
  const shape: RowShape = { ...layout, width: table.width };
  if (layout.kind === "lines" && !table.size) {
    yield* judge(first, shape, "just below", doubts);
    for (let line = yield* lines.next(); line; line = yield* lines.next()) {
      if ((yield* resemblanceOf(line.text, shape, "below")) !== "row") continue;
      const fault = `${show(first.text.trim())} is not a row, yet line ${line.line} below it could be one`;
      throw badInput(`${fault}. Mend or remove this line, or give each grid a file of its own.`, first);
    }
    return;
  }
  if (layout.kind === "brackets") {
    if (ELLIPSIS.test(first.text)) throw badCell("…", first);
    for (let line: Line | undefined = first; line; line = yield* lines.next())
      if (isCodeAfter(line, table.size !== undefined)) throw otherCode(line);
  }
  if (yield* isExtraRow(first, reading, shape)) throw table.size ? table.surplusRow(first) : otherCode(first);
  doubts.warn("textAfterGrid", first.line);
}

/** Refuses a line that could be a row, and warns of one that is in doubt. */
function* judge(line: Line, shape: RowShape, side: Side, doubts: Doubts): Steps {
  const resemblance = yield* resemblanceOf(line.text, shape, side);
  if (resemblance === "doubtful") doubts.warn("noteOrRow", line.line);
  if (resemblance === "rule") doubts.rules.set(side, line.line);
  if (resemblance !== "row") return;
  const { words, starts, cells } = yield* fieldsAsRow(line.text, shape);
  const bad = words.findIndex(({ cell }) => cell < 0);
  if (bad >= 0 && (cells > 0 || !isNumber(words[bad].value)))
    throw foreignRows(line) ?? badCell(words[bad].value, placeIn(line, starts[bad]));
  throw foreignRows(line) ?? badInput(`${show(line.text.trim())} could be a damaged row. Mend it, or remove it.`, line);
}

/** Whether a line after a whole grid is more of its cells, rather than an answer or a second case. */
function* isExtraRow(line: Line, { lines }: Reading, shape: RowShape): Steps<boolean> {
  const size = sizeOf(firstWords(line.text));
  // `1 1` could also be a row of two cells, so it is a size only above a single cell.
  if (size && (size.width * size.height > 1 || firstWords((yield* lines.ahead())?.text).length === 1)) return false;
  const fields = yield* fieldsOf(line.text, shape.separator);
  // Where rows have no lines of their own, any run of cells too long for an answer is surplus.
  const isLongRun = shape.separator === undefined && fields.cells > 4 && fields.cells === fields.words.length;
  return isLongRun || fitsRow(fields, shape);
}
