// The header of a .npy file, which is a Python dict.

import { badInput, show } from "../base/errors.js";
import type { Steps } from "../base/steps.js";
import type { NumberType } from "../grid/numbers.js";
import type { Input } from "./input.js";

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

export interface Header extends NumberType {
  width: number;
  height: number;
  byColumn: boolean;
}

export function* readHeader(input: Input): Steps<Header> {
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
    isSigned: /[fi]/.test(kind[0]),
    littleEndian: endian !== ">",
    byColumn: order === "True",
  };
}
