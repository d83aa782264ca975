// Text from top to bottom: the heading, the grid in one of its layouts, and what follows it.

import { CheeseError } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import type { Warning } from "../../base/types.js";
import type { RowSink } from "../../grid/sink.js";
import type { Input } from "../input.js";
import { readBrackets } from "./brackets.js";
import { Doubts } from "./doubts.js";
import { readHeading } from "./heading.js";
import type { DeclaredSize, Layout } from "./layout.js";
import { COMMENT, Lines } from "./lines.js";
import { missingRows } from "./refusals.js";
import { checkNotes, checkTitles } from "./remarks.js";
import { readRows } from "./rows.js";
import { RunOn } from "./run-on.js";
import { ScriptMatcher } from "./script-matcher.js";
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
    if (layout.kind === "brackets") yield* readBrackets(reading, layout.pair);
    if (layout.kind === "run-on") yield* readTokens(reading, new RunOn(table, lines));
  } catch (error) {
    // A fault in a title, or a row of the wrong length, came before this one.
    if (error instanceof CheeseError) yield* checkTitles(reading, layout);
    table.refuseMisfit();
    throw error;
  }
  if (table.rows > 0) yield* checkTitles(reading, layout);
  table.refuseMisfit();
  const next = yield* lines.next();
  if (table.rows === 0) throw missingRows(0, table.size?.height, layout.titles, next ?? lines.at);
  if (table.size && !table.full) throw missingRows(table.rows, table.size.height, [], next ?? lines.at);
  if (next) yield* checkNotes(next, reading, layout);
  return doubts.warnings();
}
