// Decodes a PNG's samples with fast-png, and makes up for three things that it does not do: it
// inflates without bound, pads short data with black, and misreads interlacing below 8 bits.
// So the data is inflated and measured here, and each pass goes to it as a plain image.

import { decode } from "fast-png";
import { Unzlib, zlibSync } from "fflate";
import { CheeseError } from "../base/errors.js";
import { allocate, outOfMemory } from "../base/limits.js";
import { barePng, type Container, damaged } from "./container.js";

/** The pixels at every `dx`th column from `left`, in every `dy`th row from `top`. */
export interface Pass {
  left: number;
  top: number;
  dx: number;
  dy: number;
  width: number;
  height: number;
  /** Bytes in a row, without its filter byte. */
  rowBytes: number;
}

const WHOLE = [[0, 0, 1, 1]];
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
/** Deflate expands about a thousandfold at most, which bounds what one piece can become. */
const PIECE = 16384;

function passesOf(png: Container): Pass[] {
  const passes = (png.interlaced ? ADAM7 : WHOLE).map(([left, top, dx, dy]) => {
    const width = Math.ceil((png.width - left) / dx);
    const height = Math.ceil((png.height - top) / dy);
    return { left, top, dx, dy, width, height, rowBytes: Math.ceil((width * png.channels * png.depth) / 8) };
  });
  return passes.filter(({ width, height }) => width > 0 && height > 0);
}

function filteredBytes(pass: Pass): number {
  return (pass.rowBytes + 1) * pass.height;
}

function inflateExactly(compressed: Uint8Array[], length: number): Uint8Array {
  const bytes = allocate(Uint8Array, length);
  let filled = 0;
  const inflater = new Unzlib((part) => {
    if (filled + part.length > length) throw damaged("it holds more pixels than its header declares");
    bytes.set(part, filled);
    filled += part.length;
  });
  for (const part of compressed) {
    for (let at = 0; at < part.length; at += PIECE) inflater.push(part.subarray(at, at + PIECE));
  }
  inflater.push(new Uint8Array(0), true);
  if (filled < length) throw damaged("it holds fewer pixels than its header declares");
  return bytes;
}

/** Calls `visit` with each pass and its samples. Those of fewer than 8 bits stay packed in their rows. */
export function decodePasses(png: Container, visit: (pass: Pass, samples: ArrayLike<number>) => void): void {
  const passes = passesOf(png);
  try {
    const filtered = inflateExactly(
      png.compressed,
      passes.reduce((sum, pass) => sum + filteredBytes(pass), 0),
    );
    let at = 0;
    for (const pass of passes) {
      const own = filtered.subarray(at, at + filteredBytes(pass));
      at += own.length;
      const compressed = png.interlaced ? [zlibSync(own, { level: 0 })] : png.compressed;
      visit(pass, decode(barePng({ ...png, width: pass.width, height: pass.height }, compressed)).data);
    }
  } catch (error) {
    if (error instanceof CheeseError) throw error;
    throw /allocation/i.test(String(error)) ? outOfMemory() : damaged("its pixels cannot be decoded");
  }
}
