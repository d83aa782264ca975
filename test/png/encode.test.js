import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { formatGrid, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { encodeGrid, gridFromPng } from "cheese-melt/png";
import fc from "fast-check";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { runScript, scratchFolder } from "../support/command.js";
import { errorOf, refusal } from "../support/errors.js";
import { aroundTileEdges, drawn, grids, paint, rowsOf, SEED, same } from "../support/grids.js";

const FORMATS = ["text", "pbm", "npy", "png"];
const scratch = scratchFolder();
const encoded = (grid, format) => Buffer.concat([...encodeGrid(grid, format)]);
/** Large enough for several chunks in every format. */
const noise = generateGrid("noise", { width: 2051, height: 1100 });

describe.each(FORMATS)("%s", (format) => {
  const read = format === "png" ? gridFromPng : parseGrid;

  test("reads back to the same cells, with no option", () => {
    const property = fc.property(grids(aroundTileEdges), (grid) => {
      expect(read(encoded(grid, format))).toMatchObject(grid);
    });
    fc.assert(property, { seed: SEED });
  });

  test("so does every grid of up to six cells", () => {
    for (const [width, height] of [1, 2, 3, 6].flatMap((side) => [
      [side, 1],
      [1, side],
      [side, 6 / side],
    ])) {
      for (let cells = 0; cells < 2 ** (width * height); cells++) {
        const grid = paint(width, height, (x, y) => (cells >> (y * width + x)) & 1);
        expect(read(encoded(grid, format))).toMatchObject(grid);
      }
    }
  });

  test("every form of a grid gives the same bytes", () => {
    const grid = drawn("#..#.....##", ".##.......#", "...........");
    const rows = rowsOf(grid);
    const size = { width: 11, height: 3 };
    const forms = [
      rows,
      rows.map((row) => row.join("")),
      { ...size, data: grid.data.map((cell) => 255 * cell) },
      { ...size, data: Float64Array.from(grid.data, (cell) => 256 * cell) },
      { ...size, row: (y, cells) => cells.set(rows[y].map((cell) => 2 * cell)) },
      { ...size, bits: Uint8Array.of(0x90, 0x7f, 0x60, 0x3f, 0x00, 0x1f) },
      melt(grid, { until: 0 }).left,
    ];
    for (const form of forms) expect(encoded(form, format)).toEqual(encoded(grid, format));
  });

  test("chunks can be kept, transferred or written, and made a second time", async () => {
    const chunks = encodeGrid(noise, format);
    const moved = Array.from(chunks, (chunk) => structuredClone(chunk, { transfer: [chunk.buffer] }));
    const path = join(scratch, format);
    await writeFile(path, chunks);
    expect(moved.length).toBeGreaterThan(1);
    for (const file of [Buffer.concat(moved), Buffer.concat([...chunks]), readFileSync(path)]) {
      expect(same(read(file).data, noise.data)).toBe(true);
    }
  });

  test("rows are asked for once each, and only as chunks are taken", () => {
    const asked = [];
    const row = (y, cells) => {
      asked.push(y);
      cells.set(noise.data.subarray(y * 1000, y * 1000 + cells.length));
    };
    const chunks = encodeGrid({ width: 65535, height: 65535, row }, format)[Symbol.iterator]();
    expect(asked).toEqual([]);
    for (let taken = 0; taken < 8; taken++) chunks.next();
    expect(asked).toEqual([...asked.keys()]);
    expect(asked.length).toBeGreaterThan(0);
    expect(asked.length).toBeLessThan(1000);
  });
});

test("text is formatGrid's, PBM is raw, and .npy holds bools in C order", () => {
  const grid = drawn("#..", ".##");
  expect([String(encoded(grid, "text")), formatGrid(grid)]).toEqual(Array(2).fill("2 3\n1 0 0\n0 1 1\n"));
  expect(encoded(grid, "pbm").toString("latin1")).toBe("P4\n3 2\n\x80\x60");
  const header = "{'descr': '|b1', 'fortran_order': False, 'shape': (2, 3), }".padEnd(117);
  expect(encoded(grid, "npy").toString("latin1")).toBe(`\x93NUMPY\x01\0v\0${header}\n\x01\0\0\0\x01\x01`);
});

test("sharp finds one bit a pixel, with air transparent black and cheese opaque yellow", async () => {
  const picture = sharp(encoded(drawn("#.", ".."), "png"));
  expect(await picture.metadata()).toMatchObject({ width: 2, height: 2, isPalette: true, bitsPerSample: 1 });
  expect([...(await picture.raw().toBuffer())]).toEqual([247, 200, 72, 255, ...Array(12).fill(0)]);
});

test("a file that ends where a chunk does has no empty chunk", () => {
  const grid = paint(2 ** 11 - 1, 128, (x, y) => x > y);
  expect(Array.from(encodeGrid(grid, "npy"), (chunk) => chunk.length)).toEqual([2 ** 18]);
});

test.each([
  ["BAD_OPTION", /one of text, pbm, npy, png, not "jpeg"/, ["1"], "jpeg"],
  ["BAD_OPTION", /not undefined/, ["1"], undefined],
  ["BAD_GRID", /parseGrid/, "1 1\n1\n", "png"],
  ["BAD_GRID", /row 2 has 1 cell/, ["10", "01", "1"], "png"],
  ["BAD_GRID", /data\[39999\]/, { width: 200, height: 200, data: new Int8Array(40000).fill(-1, -1) }, "npy"],
  ["BAD_GRID", /bits has 1 byte/, { width: 9, height: 1, bits: Uint8Array.of(0) }, "pbm"],
  ["TOO_LARGE", /65535/, { width: 65536, height: 1, row() {} }, "text"],
])("%s comes before any chunk is taken: %s", (code, message, grid, format) => {
  expect(errorOf(() => encodeGrid(grid, format))).toMatchObject(refusal(code, message));
});

test("an array that is transferred between chunks is an error, and not a short file", () => {
  const grid = paint(1000, 1000, (x) => x % 2);
  const chunks = encodeGrid(grid, "npy")[Symbol.iterator]();
  chunks.next();
  structuredClone(grid.data, { transfer: [grid.data.buffer] });
  expect(errorOf(() => [...chunks])).toMatchObject(refusal("BAD_GRID", /detached/));
});

test("no WebAssembly is needed", () => {
  const { stdout } = runScript(`delete globalThis.WebAssembly;
    const { encodeGrid, gridFromPng } = await import("cheese-melt/png");
    const parts = [...encodeGrid(["010"], "png")];
    console.log(gridFromPng(Buffer.concat(parts)).data.join(""));`);
  expect(stdout).toBe("010\n");
});
