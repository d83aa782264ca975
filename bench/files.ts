// A grid as each kind of file that is read.

import { deflateSync } from "node:zlib";
import type { Grid } from "cheese-melt";
import { packBits } from "../src/grid/bits.js";
import { SIGNATURE, writeChunk } from "../src/png/chunks.js";

type Part = string | Uint8Array;
type Form = (grid: Grid) => Uint8Array;

function file(head: (grid: Grid) => string, row: (cells: Uint8Array, y: number) => Part, tail = ""): Form {
  const bytes = (part: Part): Uint8Array => (typeof part === "string" ? Buffer.from(part, "latin1") : part);
  return (grid) => {
    const { width, height, data } = grid;
    const rows = Array.from({ length: height }, (_, y) => bytes(row(data.subarray(y * width, (y + 1) * width), y)));
    return Buffer.concat([bytes(head(grid)), ...rows, bytes(tail)]);
  };
}

const none = (): string => "";
const sizeLine = ({ width, height }: Grid): string => `${height} ${width}\n`;
const netpbm =
  (kind: string, max = "") =>
  ({ width, height }: Grid): string =>
    `${kind}\n${width} ${height}${max}\n`;
const npy =
  (type: string) =>
  ({ width, height }: Grid): string =>
    `\x93NUMPY\x01\x00\x76\x00${`{'descr': '${type}', 'fortran_order': False, 'shape': (${height}, ${width}), }`.padEnd(117)}\n`;
const spell = (cells: Uint8Array, gap: string, ...words: string[]): string =>
  Array.from(cells, (cell) => words[cell]).join(gap);
const text = (gap: string, air: string, cheese: string): Form =>
  file(none, (cells) => `${spell(cells, gap, air, cheese)}\n`);
const grey = (cells: Uint8Array): Uint8Array => cells.map((cell) => (cell ? 0 : 255));

/** Every row has the filter Up. */
function png(depth: number, colorType: number, pixels: (cells: Uint8Array) => Uint8Array): Form {
  return (grid) => {
    let above: Uint8Array | undefined;
    const rows = file(none, (cells) => {
      const row = pixels(cells);
      const filtered = row.map((byte, i) => byte - (above?.[i] ?? 0));
      above = row;
      return Buffer.concat([Uint8Array.of(2), filtered]);
    })(grid);
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colorType, 0, 0, 0]);
    header.writeUInt32BE(grid.width);
    header.writeUInt32BE(grid.height, 4);
    const chunks = [writeChunk("IHDR", header), writeChunk("IDAT", deflateSync(rows)), writeChunk("IEND", [])];
    return Buffer.concat([Buffer.from(SIGNATURE, "latin1"), ...chunks]);
  };
}

export const FILES: Record<string, Form> = {
  "the problem's text": file(sizeLine, (cells) => `${cells.join(" ")}\n`),
  "indented, with blank lines": file(sizeLine, (cells, y) => `${" ".repeat(y % 4)}${cells.join(" ")} \r\n\r\n`),
  "`0, 1`": text(", ", "0", "1"),
  quoted: text(",", '"0"', '"1"'),
  "0 and 255": text(",", "0", "255"),
  "TRUE and FALSE": text(",", "FALSE", "TRUE"),
  "pandas, floats": file(
    ({ width }) => `,${[...Array(width).keys()]}\n`,
    (cells, y) => `${y},${spell(cells, ",", "0.0", "1.0")}\n`,
  ),
  savetxt: text(" ", "0.000000000000000000e+00", "1.000000000000000000e+00"),
  "`-0.0` among `0.0`": file(none, (cells, y) => {
    const words = Array.from(cells, (cell, x) => (cell ? "1.0" : ["0.0", "-0.0"][cells[(x + y) % cells.length]]));
    return `${words.join(" ")}\n`;
  }),
  "a comment line above each row": file(sizeLine, (cells, y) => `# row ${y}\n${cells.join(" ")}\n`),
  JSON: file(
    () => "[",
    (cells, y) => `${y ? "," : ""}[${cells}]`,
    "]",
  ),
  "printed array": file(
    () => "array([",
    (cells) => `[${cells.join(", ").replace(/.{66}/g, "$&\n        ")}],\n       `,
    "])",
  ),
  "one line": file(
    (grid) => sizeLine(grid).trim(),
    (cells) => ` ${cells.join(" ")}`,
  ),
  ".npy, bool": file(npy("|b1"), (cells) => cells),
  ".npy, float64": file(npy("<f8"), (cells) => new Uint8Array(Float64Array.from(cells).buffer)),
  P1: file(netpbm("P1"), (cells) => `${cells.join("").replace(/.{70}/g, "$&\n")}\n`),
  P2: file(netpbm("P2", " 255"), (cells) => `${grey(cells).join(" ")}\n`),
  P4: file(netpbm("P4"), (cells) => packBits(cells)),
  P5: file(netpbm("P5", " 255"), grey),
  "PNG, 1 bit": png(1, 0, (cells) => packBits(grey(cells))),
  "PNG, grey": png(8, 0, grey),
  "PNG, RGBA": png(8, 6, (cells) => new Uint8Array(Int32Array.from(cells, (cell) => (cell ? 0xff102030 : -1)).buffer)),
};
