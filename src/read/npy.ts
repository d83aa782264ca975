// NumPy's .npy: a header that is a Python dict, and then the values as they lay in memory.

import { badInput, IN_BINARY, show } from "../base/errors.js";
import { allocate, checkLimits } from "../base/limits.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { bitOfEach, viewOf } from "../grid/bits.js";
import type { FileSink } from "../grid/sink.js";
import type { Input } from "./input.js";

export const NPY = /^\x93NUMPY/;

const MAX_HEADER = 65535;
/** By a float's size in bytes: the top 32 bits of infinity. Anything greater is NaN. */
const INFINITY: Record<number, number> = { 2: 0x7c000000, 4: 0x7f800000, 8: 0x7ff00000 };

interface Header {
  width: number;
  height: number;
  bytes: number;
  isFloat: boolean;
  littleEndian: boolean;
  byColumn: boolean;
}

function* readHeader(input: Input): Steps<Header> {
  const version = (yield* input.read(8))?.[6] ?? 1;
  const length = (yield* input.read(version > 1 ? 4 : 2))?.reduceRight((sum, byte) => 256 * sum + byte) ?? 0;
  const header = new TextDecoder().decode(length <= MAX_HEADER ? yield* input.read(length) : undefined);
  const [, type] = /descr.:\s*["']?([^"',]*)/.exec(header) ?? [];
  const [, order] = /fortran_order.:\s*(True|False)/.exec(header) ?? [];
  const [, shape] = /shape.:\s*(\([\d ,L]{0,200}\))/.exec(header) ?? [];
  if (!type || !order || !shape) throw badInput("this array's header cannot be read");

  const [, endian, kind] = /^([<>|=]?)(b1|[iu][1248]|f[248])$/.exec(type) ?? [];
  if (!kind) throw badInput(`this array has the type ${show(type)}: expected bool, integer or float`);
  const axes = shape.match(/\d+/g)?.map(Number) ?? [];
  if (axes.length !== 2 || axes.includes(0)) {
    throw badInput(`this array has the shape ${shape}: expected two axes, neither empty`);
  }
  const [height, width] = axes;
  return {
    width,
    height,
    bytes: +kind[1],
    isFloat: kind[0] === "f",
    littleEndian: endian !== ">",
    byColumn: order === "True",
  };
}

/** Fills `cells` from values of two bytes or more. Returns the index of the first NaN, or -1. */
function convert(values: DataView, { bytes, isFloat, littleEndian }: Header, cells: Uint8Array): number {
  const [high, low] = bytes === 8 && littleEndian ? [4, 0] : [0, 4];
  const [magnitude, greatest] = [isFloat ? 0x7fffffff : -1, isFloat ? INFINITY[bytes] : 0x7fffffff];
  for (let i = 0, at = 0; i < cells.length; i++, at += bytes) {
    let top = bytes === 2 ? values.getInt16(at, littleEndian) << 16 : values.getInt32(at + high, littleEndian);
    if (bytes === 8) top |= notZero(values.getInt32(at + low));
    top &= magnitude;
    if (top > greatest) return i;
    cells[i] = notZero(top);
  }
  return -1;
}

function notZero(bits: number): number {
  return (bits | (~bits + 1)) >>> 31;
}

/** Hands `take` each row, or each column if the file is in that order, at a byte a cell. */
function* readLines(input: Input, header: Header, take: (cells: Uint8Array, index: number) => void): Steps {
  const { width, height, bytes, byColumn } = header;
  const [length, count, name] = byColumn ? [height, width, "columns"] : [width, height, "rows"];
  const cells = new Uint8Array(length);
  for (let index = 0; index < count; index++, yield) {
    const values = yield* input.read(length * bytes);
    if (!values) throw badInput(`this array is cut short: it has ${index} of its ${count} ${name}`);
    const bad = bytes > 1 ? convert(viewOf(values), header, cells) : -1;
    if (bad >= 0) throw badInput(`the value at [${byColumn ? [bad, index] : [index, bad]}] is NaN`);
    take(bytes > 1 ? cells : values, index);
  }
}

/** No row is whole until the last column has come, so the columns are held, eight to a byte. */
function* readByColumn(input: Input, header: Header, sink: FileSink): Steps {
  const column = new Int32Array(Math.ceil(header.height / 4));
  const eights: Int32Array[] = [];
  yield* readLines(input, header, (cells, x) => {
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
  yield* header.byColumn ? readByColumn(input, header, sink) : readLines(input, header, (cells) => sink.push(cells));
  return yield* input.surplus("array");
}
