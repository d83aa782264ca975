import type { ComputedGrid, GridFormat } from "../base/types.js";
import { encodeRows, packedRows } from "../png/encode.js";
import { print } from "./output.js";
import { bar } from "./progress.js";

/** Prints the bytes of `encodeGrid`. With a `label`, it shows its progress. */
export function printGrid(grid: ComputedGrid, format: GridFormat, label?: string): Promise<void> {
  const { width, height } = grid;
  return print(encodeRows(bar.track(label, packedRows(grid), height), width, height, format));
}
