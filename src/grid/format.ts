import { allocate } from "../base/limits.js";
import { finish } from "../base/steps.js";
import type { GridLike } from "../base/types.js";
import { readGrid } from "./grids.js";
import { bitOf } from "./sink.js";

/** The two bytes of "0 ", as they lie in memory. */
const ZERO_AND_SPACE = 0x2030;
const NEWLINE = 0x0a;

export function sizeLine(width: number, height: number): string {
  return `${height} ${width}\n`;
}

/** What comes before the values in a .npy file, at a byte a character. They start at byte 128, as NumPy has them. */
export function npyHeader(type: "|b1" | "<u2", width: number, height: number): string {
  const header = `${`{'descr': '${type}', 'fortran_order': False, 'shape': (${height}, ${width}), }`.padEnd(117)}\n`;
  return `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`;
}

/** Whole rows of cells as lines of the problem's text, in `text` if that is given. */
export function rowsAsText(
  cells: Uint8Array,
  width: number,
  text = allocate(Uint8Array, 2 * cells.length),
): Uint8Array {
  const pairs = new Uint16Array(text.buffer, 0, cells.length);
  for (let i = 0; i < pairs.length; i++) pairs[i] = ZERO_AND_SPACE + bitOf(cells[i]);
  for (let end = 2 * width; end <= text.length; end += 2 * width) text[end - 1] = NEWLINE;
  return text;
}

/**
 * Writes a grid in the problem's text format: `N M`, and then N lines of M cells.
 * @throws `CheeseError` if the grid is malformed, or has more than 2^27 cells.
 * @example
 * console.log(JSON.stringify(formatGrid(["010"]))); // "1 3\n0 1 0\n"
 */
export function formatGrid(grid: GridLike): string {
  const decoder = new TextDecoder();
  let text = "";
  let rowLength = 0;
  finish(
    readGrid(grid, {
      limit: { cells: 2 ** 27, of: "formatGrid's string", cure: "Use encodeGrid, which streams any size." },
      open(width: number, height: number): void {
        rowLength = width;
        text = sizeLine(width, height);
      },
      push(cells: Uint8Array): void {
        text += decoder.decode(rowsAsText(cells, rowLength));
      },
    }),
  );
  return text;
}
