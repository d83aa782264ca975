// Text from top to bottom: the grid in one of its layouts, and what follows it.

import { badInput, type Place, plural } from "../../base/errors.js";
import type { Steps } from "../../base/steps.js";
import type { Warning } from "../../base/types.js";
import type { FileSink } from "../../grid/sink.js";
import type { ImageRows } from "../../image/rows.js";
import type { Input } from "../input.js";
import { fieldsOf, firstWords } from "./fields.js";
import { readLayout, sizeOf } from "./layout.js";
import { type Line, Lines } from "./lines.js";
import { judge } from "./passed-over.js";
import { explainAbsence } from "./refusals.js";
import { Scanner } from "./scanner.js";
import { ScriptMatcher } from "./script-matcher.js";
import { Table } from "./table.js";
import { readRunOn } from "./tokens.js";

export function* readText(input: Input, sink: FileSink): Steps<Warning[]> {
  const table = new Table(sink);
  const scanner = new Scanner(new Lines(input, { line: 1, column: 1 }), table, sink.simd ?? new ScriptMatcher(table));
  try {
    yield* readLayout(scanner);
  } catch (error) {
    // The earlier fault comes first.
    throw scanner.table.pending?.() ?? error;
  }
  return yield* readEnd(scanner);
}

/** The digits of a plain PBM, which start at `place`. */
export function* readPlainBits(input: Input, place: Place, image: ImageRows): Steps<Warning[]> {
  const table = new Table({ limit: undefined, open() {}, push: (bits) => image.pushSamples(bits) });
  const scanner = new Scanner(new Lines(input, place), table, image.sink.simd ?? new ScriptMatcher(table));
  scanner.lines.comment = /#/;
  table.cheese = 1;
  table.declare(image.size, place);
  yield* readRunOn(scanner);
  return yield* readEnd(scanner);
}

function* readEnd({ lines, table }: Scanner): Steps<Warning[]> {
  if (table.pending) throw table.pending();
  const { size, rows } = table;
  const next = yield* lines.next();
  const cause = rows === 0 && explainAbsence(lines.passedOver);
  if (cause) throw cause;
  yield* judge(lines.passedOver, table);
  if (size ? !table.full : rows === 0) {
    const missing = size
      ? `${plural(size.height, "row")} declared, ${rows} found`
      : "no grid found: expected rows of 0s and 1s";
    throw table.suspect ?? badInput(missing, next ?? lines.at);
  }
  if (next && size && (yield* isExtraRow(next, lines, table))) table.push(new Uint8Array(0), next);
  if (next) table.warnings.push({ message: "passed over the text after the grid", line: next.line });
  return table.warnings;
}

/** Whether a line after a full grid is more of its cells, rather than an answer or a second case. */
function* isExtraRow(line: Line, lines: Lines, { width, separator }: Table): Steps<boolean> {
  const size = sizeOf(firstWords(line.text));
  if (size) {
    // `1 1` could also be a row of two cells, so it is a size only above a single cell.
    const below = width === 2 && size.width * size.height === 1 && (yield* lines.next());
    return below !== false && (!below || (yield* fieldsOf(below.text)).values.length > 1);
  }
  const { values, cells } = yield* fieldsOf(line.text, separator);
  // Where rows have no lines of their own, any run of cells too long for an answer is surplus.
  return values.length === width ? cells * 2 > width : separator === undefined && cells > 4 && cells === values.length;
}
