// NumPy's .npy: a header, and then the values as they lay in memory.

import { badInput, IN_BINARY } from "../base/errors.js";
import { allocate, checkLimits } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { bitOfEach, viewOf } from "../grid/bits.js";
import { convertNumbers, noAir, notACell, numberAt } from "../grid/numbers.js";
import type { FileSink } from "../grid/sink.js";
import { AirCheck } from "../grid/values.js";
import type { Input } from "./input.js";
import { type Header, readHeader } from "./npy-header.js";

export const NPY = /^\x93NUMPY/;

/** Hands `take` each row, or each column if the file is in that order, at a byte a cell. */
function* readLines(
  input: Input,
  header: Header,
  sink: FileSink,
  mask: boolean,
  take: (cells: Uint8Array, index: number) => void,
): Steps {
  const { width, height, size, byColumn } = header;
  const [length, count, name] = byColumn ? [height, width, "columns"] : [width, height, "rows"];
  const [cells, air] = [new Uint8Array(length), new AirCheck()];
  for (let index = 0; index < count; index++, yield) {
    const values = yield* input.read(length * size);
    if (!values) throw badInput(`this array is cut short: it has ${index} of its ${count} ${name}`);
    const bad = convertNumbers(values, header, cells, sink.simd, mask);
    if (bad >= 0) {
      const value = numberAt(viewOf(values), bad * size, header);
      throw badInput(notACell(`the value at [${byColumn ? [bad, index] : [index, bad]}]`, value, mask));
    }
    air.look(cells, values, 0, size, numberAt(viewOf(values), 0, header));
    take(cells, index);
  }
  if (air.fails && !mask) throw badInput(noAir(mask));
}

/** No row is whole until the last column has come, so the columns are held, eight to a byte. */
function* readByColumn(input: Input, header: Header, sink: FileSink, mask: boolean): Steps {
  const column = new Int32Array(Math.ceil(header.height / 4));
  const eights: Int32Array[] = [];
  yield* readLines(input, header, sink, mask, (cells, x) => {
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
}

export function* readNpy(input: Input, sink: FileSink, mask = false): Steps<Warning[]> {
  const header = yield* readHeader(input);
  checkLimits(header.width, header.height, sink.limit, IN_BINARY);
  sink.open(header.width, header.height);
  if (header.byColumn) yield* readByColumn(input, header, sink, mask);
  else yield* readLines(input, header, sink, mask, (row) => sink.push(row));
  return yield* input.surplus("array");
}
