// A text file from top to bottom: the heading, the grid in one of its forms, and what follows it.

import { badInput } from "../errors.js";
import type { TextSink } from "../sink.js";
import type { Steps } from "../steps.js";
import type { Warning } from "../types.js";
import { countCells, firstWords, separatorOf, sizeOf, split } from "./fields.js";
import { readHeading } from "./heading.js";
import type { Input } from "./input.js";
import { readJson } from "./json.js";
import { type Line, Lines } from "./lines.js";
import { readRows } from "./rows.js";
import { readRunOn } from "./run-on.js";
import { Table } from "./table.js";

export function* readText(input: Input, sink: TextSink): Steps<Warning[]> {
  const table = new Table(sink);
  const lines = new Lines(input, table);
  const start = yield* readHeading(lines, table);
  if (start?.form === "rows") yield* readRows(start.line, start.separator, lines, table);
  else if (start?.form === "json") yield* readJson(start.line, lines, table);
  else if (start) yield* readRunOn(start.line, start.index, lines, table);

  const next = yield* lines.next();
  table.close(next ?? lines.place);
  if (!next) return table.warnings;
  if (table.size && !(yield* startsSecondCase(next, lines))) {
    const { values } = split(next.text, start?.form === "rows" ? start.separator : separatorOf(next.text));
    const cells = countCells(values);
    if (values.length === table.width && cells * 2 > values.length) table.expectRow(cells, next);
    if (start?.form === "run-on" && cells > 2 && cells === values.length)
      throw badInput("more cells than the size declares", next);
  }
  table.warn("passed over the text after the grid", next.line);
  return table.warnings;
}

/** `1 1` could also be a row of two cells, so it is a size only above a single cell. */
function* startsSecondCase(line: Line, lines: Lines): Steps<boolean> {
  const size = sizeOf(firstWords(line.text));
  if (!size || size.width * size.height > 1) return size !== undefined;
  const below = yield* lines.next();
  return below !== undefined && split(below.text, separatorOf(below.text)).values.length === 1;
}
