// NumPy's .npy: a header, and then the values as they lay in memory.

import { badInput, IN_BINARY } from "../base/errors.js";
import { allocate, checkLimits } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { bitOfEach, viewOf } from "../grid/bits.js";
import { convertNumbers, numberAt } from "../grid/numbers.js";
import { firstCheese, isScore, judgeFirstRow, scoreWarning } from "../grid/scores.js";
import type { FileSink } from "../grid/sink.js";
import type { Input } from "./input.js";
import { type Header, readHeader } from "./npy-header.js";

export const NPY = /^\x93NUMPY/;

/** Hands `take` each row, or each column if the file is in that order, at a byte a cell, with a way to its values. */
function* readLines(
  input: Input,
  header: Header,
  sink: FileSink,
  take: (cells: Uint8Array, valueAt: (at: number) => number | bigint, index: number) => void,
): Steps {
  const { width, height, size, byColumn } = header;
  const [length, count, name] = byColumn ? [height, width, "columns"] : [width, height, "rows"];
  const cells = new Uint8Array(length);
  for (let index = 0; index < count; index++, yield) {
    const values = yield* input.read(length * size);
    if (!values) throw badInput(`this array is cut short: it has ${index} of its ${count} ${name}`);
    const bad = size > 1 ? convertNumbers(values, header, cells, sink.simd) : -1;
    if (bad >= 0) throw badInput(`the value at [${byColumn ? [bad, index] : [index, bad]}] is NaN`);
    const view = viewOf(values);
    take(size > 1 ? cells : values, (at) => numberAt(view, at * size, header), index);
  }
}

function* readByRow(input: Input, header: Header, sink: FileSink): Steps<Warning[]> {
  let warnings: Warning[] | undefined = header.isSigned ? undefined : [];
  yield* readLines(input, header, sink, (cells, valueAt) => {
    warnings ??= judgeFirstRow(cells, header.width, valueAt);
    sink.push(cells);
  });
  return warnings ?? [];
}

/** No row is whole until the last column has come, so the columns are held, eight to a byte. */
function* readByColumn(input: Input, header: Header, sink: FileSink): Steps<Warning[]> {
  const column = new Int32Array(Math.ceil(header.height / 4));
  const eights: Int32Array[] = [];
  // The first row that holds cheese, of the columns so far, and the values of that cheese.
  let top = { y: header.height, values: [] as unknown[] };
  yield* readLines(input, header, sink, (cells, valueAt, x) => {
    const y = header.isSigned ? firstCheese(cells.subarray(0, top.y + 1)) : -1;
    if (y >= 0 && y < top.y) top = { y, values: [] };
    if (y === top.y) top.values.push(valueAt(y));

    new Uint8Array(column.buffer).set(cells);
    eights[x >> 3] ??= allocate(Int32Array, column.length);
    const eight = eights[x >> 3];
    for (let i = 0; i < column.length; i++) eight[i] |= bitOfEach(column[i]) << (~x & 7);
  });
  const bytes = eights.map(({ buffer }) => new Uint8Array(buffer));
  const row = new Uint8Array(bytes.length);
  for (let y = 0; y < header.height; y++, yield) {
    for (let i = 0; i < row.length; i++) row[i] = bytes[i][y];
    sink.pushBits(row);
  }
  const score = top.values.find(isScore);
  return score === undefined ? [] : [scoreWarning(score)];
}

export function* readNpy(input: Input, sink: FileSink): Steps<Warning[]> {
  const header = yield* readHeader(input);
  checkLimits(header.width, header.height, sink.limit, IN_BINARY);
  sink.open(header.width, header.height);
  const warnings = yield* (header.byColumn ? readByColumn : readByRow)(input, header, sink);
  return [...warnings, ...(yield* input.surplus("array"))];
}
