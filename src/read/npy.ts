// NumPy's .npy: a header that is a Python dict, and then the values as they lay in memory.

import { badInput, IN_BINARY, show } from "../base/errors.js";
import { allocate, checkLimits } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { bitOfEach } from "../grid/bits.js";
import { convertNumbers, type NumberType } from "../grid/numbers.js";
import type { FileSink } from "../grid/sink.js";
import type { Input } from "./input.js";

export const NPY = /^\x93NUMPY/;

const MAX_HEADER = 65535;
/** The types that are read, and NumPy's other names for them. The size of `l` or `int` depends on the machine. */
const KINDS: Record<string, string[]> = {
  b1: ["?", "bool"],
  i1: ["b", "int8"],
  i2: ["h", "int16"],
  i4: ["i", "int32"],
  i8: ["q", "int64"],
  u1: ["B", "uint8"],
  u2: ["H", "uint16"],
  u4: ["I", "uint32"],
  u8: ["Q", "uint64"],
  f2: ["e", "float16"],
  f4: ["f", "float32"],
  f8: ["d", "float64"],
};

interface Header extends NumberType {
  width: number;
  height: number;
  byColumn: boolean;
}

function* readHeader(input: Input): Steps<Header> {
  const version = (yield* input.read(8))?.[6] ?? 1;
  const length = (yield* input.read(version > 1 ? 4 : 2))?.reduceRight((sum, byte) => 256 * sum + byte) ?? 0;
  const header = new TextDecoder().decode(length <= MAX_HEADER ? yield* input.read(length) : undefined);
  const [, type] = /descr.\s*:\s*["']?([^"',]*)/.exec(header) ?? [];
  const [, order] = /fortran_order.\s*:\s*(True|False)/.exec(header) ?? [];
  const [, shape] = /shape.\s*:\s*(\([\d\s,L]{0,200}\))/.exec(header) ?? [];
  if (!type || !order || !shape) throw badInput("this array's header cannot be read");

  const [, endian, name] = /^([<>|=]?)(.*)$/s.exec(type) as RegExpExecArray;
  const kind = Object.keys(KINDS).find((kind) => kind === name || KINDS[kind].includes(name));
  if (!kind) throw badInput(`this array has the type ${show(type)}: expected bool, integer or float`);
  const axes = shape.match(/\d+/g)?.map(Number) ?? [];
  while (axes.length > 2 && axes.includes(1)) axes.splice(axes.indexOf(1), 1);
  if (axes.length !== 2 || axes.includes(0)) {
    throw badInput(`this array has the shape ${shape.replace(/\s+/g, " ")}: expected two axes, neither empty`);
  }
  const [height, width] = axes;
  return {
    width,
    height,
    size: +kind[1],
    isFloat: kind[0] === "f",
    littleEndian: endian !== ">",
    byColumn: order === "True",
  };
}

/** Hands `take` each row, or each column if the file is in that order, at a byte a cell. */
function* readLines(
  input: Input,
  header: Header,
  sink: FileSink,
  take: (cells: Uint8Array, index: number) => void,
): Steps {
  const { width, height, size, byColumn } = header;
  const [length, count, name] = byColumn ? [height, width, "columns"] : [width, height, "rows"];
  const cells = new Uint8Array(length);
  for (let index = 0; index < count; index++, yield) {
    const values = yield* input.read(length * size);
    if (!values) throw badInput(`this array is cut short: it has ${index} of its ${count} ${name}`);
    const bad = size > 1 ? convertNumbers(values, header, cells, sink.simd) : -1;
    if (bad >= 0) throw badInput(`the value at [${byColumn ? [bad, index] : [index, bad]}] is NaN`);
    take(size > 1 ? cells : values, index);
  }
}

/** No row is whole until the last column has come, so the columns are held, eight to a byte. */
function* readByColumn(input: Input, header: Header, sink: FileSink): Steps {
  const column = new Int32Array(Math.ceil(header.height / 4));
  const eights: Int32Array[] = [];
  yield* readLines(input, header, sink, (cells, x) => {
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

export function* readNpy(input: Input, sink: FileSink): Steps<Warning[]> {
  const header = yield* readHeader(input);
  checkLimits(header.width, header.height, sink.limit, IN_BINARY);
  sink.open(header.width, header.height);
  yield* header.byColumn
    ? readByColumn(input, header, sink)
    : readLines(input, header, sink, (cells) => sink.push(cells));
  return yield* input.surplus("array");
}
