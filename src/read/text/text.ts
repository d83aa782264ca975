// Text from top to bottom: the heading, the grid in one of its layouts, and what follows it.

import { badInput, type Place } from "../../base/errors.js";
import { finish, type Steps } from "../../base/steps.js";
import type { Warning } from "../../base/types.js";
import type { RowSink } from "../../grid/sink.js";
import type { ImageRows } from "../../image/rows.js";
import type { Input } from "../input.js";
import { readBrackets } from "./brackets.js";
import { COMMENT, codeCommentAtEnd, holdsRow } from "./comments.js";
import { Doubts } from "./doubts.js";
import { fieldsOf, firstWords } from "./fields.js";
import { readHeading } from "./heading.js";
import type { Layout } from "./layout.js";
import { type Line, Lines } from "./lines.js";
import { refuseHiddenRows } from "./refusals.js";
import { readRows } from "./rows.js";
import { RunOn } from "./run-on.js";
import type { Reading } from "./scanner.js";
import { ScriptMatcher } from "./script-matcher.js";
import { sizeOf } from "./size.js";
import { Table } from "./table.js";
import { readTokens } from "./tokens.js";
import { MatchWindow } from "./window.js";

/** How many bytes after a grid are searched for the end of a block comment around it. */
const MAX_COMMENT_TAIL = 2 ** 15;

/** Where a grid starts, and the comment of source code that seems to be open there. */
interface Start {
  place: Place;
  comment: ReturnType<typeof codeCommentAtEnd>;
}

export function* readText(input: Input, sink: RowSink): Steps<Warning[]> {
  const doubts = new Doubts();
  const lines = new Lines(input, { line: 1, column: 1 }, COMMENT, (line) => doubts.passOver(line));
  const layout = yield* readHeading(lines, doubts);
  return yield* readBody(layout, lines, new Table(sink, layout.size), doubts);
}

/** The digits of a plain PBM, which start at `place`. */
export function readPlainBits(input: Input, place: Place, image: ImageRows): Steps<Warning[]> {
  const doubts = new Doubts();
  const lines = new Lines(input, place, /#/, (line) => doubts.passOver(line));
  const size = { ...image.picture, place };
  const sink: RowSink = {
    limit: undefined,
    simd: image.sink.simd,
    open() {},
    push: (bits) => finish(image.push(bits)),
  };
  return readBody({ kind: "run-on", size }, lines, new Table(sink, size, 1), doubts);
}

function* readBody(layout: Layout, lines: Lines, table: Table, doubts: Doubts): Steps<Warning[]> {
  const window = new MatchWindow(table.sink.simd ?? new ScriptMatcher(table), lines.input);
  const reading = { lines, table, doubts, window };
  const start = { place: lines.at, comment: codeCommentAtEnd(lines.behind()) };
  try {
    yield* readLayout(reading, layout);
  } catch (error) {
    // A row of the wrong length came before this fault.
    table.refuseMisfit();
    throw error;
  }
  table.refuseMisfit();
  yield* readEnd(reading, layout, start);
  return doubts.warnings();
}

function* readLayout(reading: Reading, layout: Layout): Steps {
  switch (layout.kind) {
    case "lines":
      return yield* readRows(reading, layout);
    case "brackets":
      return yield* readBrackets(reading, layout);
    case "run-on":
      return yield* readTokens(reading, layout, new RunOn(reading.table, reading.lines));
    case "none":
      return;
  }
}

function* readEnd(reading: Reading, layout: Layout, start: Start): Steps {
  const { lines, table, doubts } = reading;
  const next = yield* lines.next();
  yield* doubts.judgeEnd(table, layout, next ?? lines.at);
  if (!next) return;
  // A grid in a comment is meant only if it is alone.
  if ((yield* isCommentedOut(start, lines)) && (yield* hasCellsFrom(next, lines))) {
    throw badInput("this grid is in a comment, and another follows. Remove the comment.", start.place);
  }
  if (!table.size) yield* refuseHiddenRows(next, lines);
  else if (yield* isExtraRow(next, reading, layout)) throw table.surplusRow(next);
  doubts.warn("textAfterGrid", next.line);
}

/** What seemed to open a block is a comment only if it is closed after the last row. */
function* isCommentedOut({ comment }: Start, { input }: Lines): Steps<boolean> {
  return comment === "block" ? (yield* input.preview(MAX_COMMENT_TAIL)).includes("*/") : comment === "line";
}

function* hasCellsFrom(first: Line, lines: Lines): Steps<boolean> {
  let line: Line | undefined = first;
  while (line && !holdsRow(line.text, 2, "unspaced")) line = yield* lines.next();
  return line !== undefined;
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
