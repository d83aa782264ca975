// A grid at a bit a cell, as the history keeps it.

import type { Grid } from "cheese-melt";

export interface Packed {
  width: number;
  height: number;
  bits: Uint8Array;
}

export function pack({ width, height, data }: Grid): Packed {
  const bits = new Uint8Array(Math.ceil(data.length / 8));
  for (let i = 0; i < data.length; i++) bits[i >> 3] |= data[i] << (i & 7);
  return { width, height, bits };
}

export function unpack({ width, height, bits }: Packed): Grid {
  const data = new Uint8Array(width * height);
  for (let i = 0; i < data.length; i++) data[i] = (bits[i >> 3] >> (i & 7)) & 1;
  return { width, height, data };
}
