import { runInNewContext } from "node:vm";
import { formatGrid, gridAt, melt, outsideAir, parseGrid } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { describe, expect, test } from "vitest";
import { SAMPLE } from "../support/command.js";
import { errorOf, refusal } from "../support/errors.js";
import { rowsOf } from "../support/grids.js";
import { oracleMelt, oracleOutside } from "../support/oracle.js";

const { warnings: _, ...sample } = parseGrid(SAMPLE);
const { width, height, data } = sample;
const withData = (values) => ({ width, height, data: values });
const scaled = (Type, cheese, air = 0) => withData(Type.from(data, (cell) => (cell ? cheese : air)));

test.each([
  ["a mask of 255", scaled(Uint8ClampedArray, 255)],
  ["signed bytes", scaled(Int8Array, 127)],
  ["256, which must not wrap", scaled(Uint16Array, 256)],
  ["2 and -0", scaled(Float32Array, 2, -0)],
  ["big integers", scaled(BigInt64Array, 1n << 40n, 0n)],
  ["booleans", scaled(Array, true, false)],
  ["a view with an offset", withData(Uint8Array.of(9, 9, 9, ...data, 9).subarray(3, -1))],
  ["a typed array from another realm", withData(runInNewContext(`Uint8Array.of(${data})`))],
  ["rows of numbers", rowsOf(sample)],
  ["rows of strings", rowsOf(sample).map((row) => row.map(String))],
  ["rows that are strings", rowsOf(sample).map((row) => row.join(""))],
  [
    "rows that are filled and returned too",
    {
      width,
      height,
      row: (y, cells) => {
        cells.set(rowsOf(sample)[y]);
        return rowsOf(sample)[y];
      },
    },
  ],
  ["rows of typed arrays", rowsOf(sample).map((row) => Float64Array.from(row))],
  ["computed rows", { width, height, row: (y, cells) => cells.set(rowsOf(sample)[y].map((cell) => 7 * cell)) }],
])("every function takes %s", (_, grid) => {
  const expected = oracleMelt(sample);
  expect(melt(grid, { times: true })).toEqual(expected);
  expect(meltBaseline(grid, { times: true })).toEqual(expected);
  expect(outsideAir(grid)).toEqual(oracleOutside(sample));
  expect(formatGrid(grid)).toBe(SAMPLE);
});

test("melt takes a file's text, its bytes or their buffer", () => {
  const bytes = new TextEncoder().encode(SAMPLE);
  for (const file of [SAMPLE, bytes, bytes.buffer, runInNewContext(`Uint8Array.of(${bytes})`)]) {
    expect(melt(file, { times: true })).toEqual(oracleMelt(sample));
  }
});

test("row is called once for each row, in order, with zeroed cells, and may itself melt", () => {
  const calls = [];
  const row = (y, cells) => {
    calls.push([y, cells.join(""), melt(sample).hours]);
    cells.fill(1);
  };
  expect(melt({ width: 3, height: 3, row }).hours).toBe(3);
  expect(calls).toEqual([0, 1, 2].map((y) => [y, "000", 4]));
});

test("the input is left alone, and results are the caller's own", () => {
  const grid = scaled(Uint8Array, 200);
  const result = melt(grid, { times: true });
  melt([[1, 1, 1]], { times: true });
  expect(grid).toEqual(scaled(Uint8Array, 200));
  expect(result).toEqual(oracleMelt(sample));
  expect([result.melted.buffer.byteLength, result.times.buffer.byteLength]).toEqual([4 * 4, 2 * 72]);
});

describe("a bad call gets a CheeseError, and the next one works", () => {
  const huge = (width, height) => ({ width, height, row: () => expect.unreachable() });
  const timed = melt(sample, { times: true });
  test.each([
    [() => melt(), "BAD_GRID", /array of rows, not undefined/],
    [() => melt(new Blob([])), "BAD_GRID", /meltAsync/],
    [() => outsideAir(SAMPLE), "BAD_GRID", /parseGrid/],
    [() => melt([]), "BAD_GRID", /no rows/],
    [() => melt([[]]), "BAD_GRID", /from 1 up/],
    [() => melt([0, 1]), "BAD_GRID", /row 0 must be an array/],
    [() => melt([[0, 1], [1]]), "BAD_GRID", /row 1 has 1 cell, but row 0 has 2/],
    [
      () =>
        melt([
          [0, 1],
          [1, null],
        ]),
      "BAD_GRID",
      /row 1, column 1 is null/,
    ],
    [() => melt([[0, "2"]]), "BAD_GRID", /row 0, column 1 is "2"/],
    [
      () => melt({ width: 2, height: 2, data: Float32Array.of(0, 0, Number.NaN, 0) }),
      "BAD_GRID",
      /row 1, column 0\) is NaN/,
    ],
    [() => melt({ width: 2, height: 2, data: [0, 0, 0] }), "BAD_GRID", /3 values, but 2 × 2 needs 4$/],
    [() => melt({ width: 2, height: 2, data: new Uint8Array(16) }), "BAD_GRID", /gridFromImage/],
    [() => melt({ width: 2, height: 1, data: "01" }), "BAD_GRID", /data must be an array/],
    [() => melt({ width: 1.5, height: 2, data: [0, 0, 0] }), "BAD_GRID", /whole numbers/],
    [() => melt({ width: 1, height: 1, row: async () => {} }), "BAD_GRID", /async/],
    [() => melt({ width: 3, height: 1, row: () => [1, 1, 1] }), "BAD_GRID", /must fill cells/],
    [() => melt(["010", "1x1"]), "BAD_GRID", /row 1, column 1 is "x"/],
    [() => melt(huge(65536, 1)), "TOO_LARGE", /width of 65536/],
    [() => melt(huge(1, 65536)), "TOO_LARGE", /height of 65536/],
    [() => melt(huge(32768, 32769), { times: true }), "TOO_LARGE", /2\^30/],
    [() => outsideAir(huge(32768, 32769)), "TOO_LARGE", /2\^30/],
    [() => formatGrid(huge(16384, 8193)), "TOO_LARGE", /2\^27/],
    [() => melt(sample, { sides: 3 }), "BAD_OPTION", /sides must be 1 or 2, not 3/],
    [() => melt(sample, { side: 1 }), "BAD_OPTION", /not "side"/],
    [() => melt(sample, { times: "yes" }), "BAD_OPTION", /true or false/],
    [() => melt(sample, null), "BAD_OPTION", /an object/],
    [() => gridAt(melt(sample), 1), "BAD_GRID", /times: true/],
    [() => gridAt(timed, -1), "BAD_OPTION", /hour/],
    [() => gridAt(timed, 1.5), "BAD_OPTION", /hour/],
    [() => parseGrid(sample), "BAD_INPUT", /text or bytes/],
  ])("%#: $1 $2", (call, code, message) => {
    expect(errorOf(call)).toMatchObject(refusal(code, message));
    expect(melt(sample).hours).toBe(4);
  });
});
