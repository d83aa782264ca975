// Text from top to bottom: the heading, the grid in one of its layouts, and what follows it.

import { CheeseError } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import type { Warning } from "../../base/types.js";
import type { RowSink } from "../../grid/sink.js";
import type { Input } from "../input.js";
import { readBrackets } from "./brackets.js";
import { Doubts } from "./doubts.js";
import { fieldsOf, firstWords } from "./fields.js";
import { readHeading } from "./heading.js";
import type { DeclaredSize, Layout } from "./layout.js";
import { COMMENT, type Line, Lines } from "./lines.js";
import { badCell, missingRows, otherCode } from "./refusals.js";
import { checkFootnotes, checkTitles } from "./remarks.js";
import { readRows } from "./rows.js";
import { RunOn } from "./run-on.js";
import type { Reading } from "./scanner.js";
import { ScriptMatcher } from "./script-matcher.js";
import { sizeOf } from "./size.js";
import { Table } from "./table.js";
import { readTokens } from "./tokens.js";
import { MatchWindow } from "./window.js";

export function* readText(input: Input, sink: RowSink): Steps<Warning[]> {
  const [lines, doubts] = [new Lines(input, { line: 1, column: 1 }, COMMENT), new Doubts()];
  const layout = yield* readHeading(lines, doubts);
  return yield* readBody(layout, lines, new Table(sink, layout.size), doubts);
}

/** The digits of a plain PBM, which start where its size ends. */
export function readPlainBits(input: Input, size: DeclaredSize, sink: RowSink): Steps<Warning[]> {
  const layout: Layout = { kind: "run-on", size, titles: [] };
  return readBody(layout, new Lines(input, size.place, /#/), new Table(sink, size, 1), new Doubts());
}

function* readBody(layout: Layout, lines: Lines, table: Table, doubts: Doubts): Steps<Warning[]> {
  const window = new MatchWindow(table.sink.simd ?? new ScriptMatcher(table), lines.input);
  const reading = { lines, table, doubts, window };
  try {
    if (layout.kind === "lines") yield* readRows(reading, layout);
    if (layout.kind === "brackets") yield* readBrackets(reading, layout);
    if (layout.kind === "run-on") yield* readTokens(reading, new RunOn(table, lines));
  } catch (error) {
    // A fault in a title, or a row of the wrong length, came before this one.
    if (error instanceof CheeseError) yield* checkTitles(reading, layout);
    table.refuseMisfit();
    throw error;
  }
  if (table.rows > 0) yield* checkTitles(reading, layout);
  table.refuseMisfit();
  yield* readEnd(reading, layout);
  return doubts.warnings();
}

function* readEnd(reading: Reading, layout: Layout): Steps {
  const { lines, table, doubts } = reading;
  const next = yield* lines.next();
  if (table.size ? !table.full : table.rows === 0) {
    const comment = lines.firstComment && layout.kind === "none" ? [lines.firstComment] : [];
    throw missingRows(
      table.rows,
      table.size?.height,
      layout.titles.length > 0 ? layout.titles : comment,
      next ?? lines.at,
    );
  }
  if (!next) return;
  if (layout.kind === "brackets") yield* refuseCode(next, reading);
  if (!table.size) return yield* checkFootnotes(next, reading, layout);
  if (yield* isExtraRow(next, reading, layout)) throw table.surplusRow(next);
  doubts.warn("textAfterGrid", next.line);
}

/** Nothing may follow rows in brackets. Below a size, lines of their own that have no bracket may. */
function* refuseCode(first: Line, { lines, table }: Reading): Steps {
  if (/[⋮⋱…]|^\s*\.\./.test(first.text)) throw badCell("…", first);
  for (let line: Line | undefined = first; line; line = yield* lines.next()) {
    if (!table.size || line.column > 1 || /[[{]/.test(line.text)) throw otherCode(line);
  }
}

/** Whether a line after a full grid is more of its cells, rather than an answer or a second case. */
function* isExtraRow(line: Line, { lines, table: { width } }: Reading, layout: Layout): Steps<boolean> {
  const size = sizeOf(firstWords(line.text));
  if (size) {
    if (width !== 2 || size.width * size.height !== 1) return false;
    // `1 1` could also be a row of two cells, so it is a size only above a single cell.
    const below = yield* lines.next();
    return !below || (yield* fieldsOf(below.text)).words.length > 1;
  }
  const hasLines = layout.kind === "lines";
  const { words, cells } = yield* fieldsOf(line.text, hasLines ? layout.separator : undefined);
  // Where rows have no lines of their own, any run of cells too long for an answer is surplus.
  return words.length === width ? cells * 2 > width : !hasLines && cells > 4 && cells === words.length;
}
