import { melt, parseGrid } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import * as core from "cheese-melt/core";
import { describe, expect, test } from "vitest";
import { asNpy } from "../support/forms.js";
import { drawn, paint } from "../support/grids.js";

const saying = (pattern) => [{ message: expect.stringMatching(pattern) }];

describe("scores", () => {
  const [width, height] = [131, 300];
  /** Cheese starts in row 200, past the first batch, at column 70. `value` stands at `x` and `y`. */
  const valuesWith = (value, x, y) =>
    Array.from({ length: width * height }, (_, i) => (i === y * width + x ? value : 2 * (i >= 200 * width + 70)));
  const rowsIn = (data) => Array.from({ length: height }, (_, y) => data.slice(y * width, (y + 1) * width));
  const npyOf = (data, type, byColumn) => {
    const { length, BYTES_PER_ELEMENT: size } = data;
    const ordered = byColumn ? data.map((_, i) => data[(i % height) * width + Math.floor(i / height)]) : data;
    const bytes = Buffer.from(ordered.slice().buffer);
    if (type[0] === ">") bytes[`swap${8 * size}`]();
    const header = asNpy(paint(0, 0, Boolean), { type, byColumn, shape: `(${length / width}, ${width})` });
    return Buffer.concat([header, bytes]);
  };

  test.each([
    [Array, 0.25],
    [Array, -1],
    [Int8Array, -1, "|i1"],
    [Int16Array, -300, ">i2"],
    [Int32Array, -1, "<i4"],
    [BigInt64Array, -5n, "<i8"],
    [Float32Array, 1.5, ">f4"],
    [Float64Array, -0.125, "<f8"],
  ])("in %o, %s gets a warning in the first row with cheese, and none below it", (Type, value, type) => {
    const warning = saying(RegExp(`a cell is ${value},.*0 and 1`));
    for (const [x, y, expected] of [
      [130, 200, warning],
      [99, 3, warning],
      [0, 201, []],
    ]) {
      const data = Type.from(valuesWith(value, x, y), typeof value === "bigint" ? BigInt : Number);
      const plain = melt({ width, height, data: Uint8Array.from(data, (cell) => +(Number(cell) !== 0)) });
      for (const grid of [{ width, height, data }, rowsIn(data)]) {
        for (const solve of [melt, core.melt, meltBaseline])
          expect(solve(grid)).toEqual({ ...plain, warnings: expected });
        for (const call of [core.startMelt, core.fillHoles]) expect(call(grid).warnings).toEqual(expected);
      }
      for (const file of type ? [npyOf(data, type, false), npyOf(data, type, true)] : [])
        expect([melt(file).warnings, parseGrid(file).warnings]).toEqual([expected, expected]);
    }
  });

  test.each([
    ["<f2", [0x00, 0x34], saying(/is 0.25,/)],
    ["<f2", [0x00, 0xc0], saying(/is -2,/)],
    ["<f2", [0x00, 0x02], saying(/is 0.000030517578125,/)],
    ["<f2", [0x00, 0x3c], []],
    ["<f2", [0x00, 0x7c], []],
    ["<u2", [0xff, 0xff], []],
  ])("in a .npy of %s, the bytes %j are judged by their value", (type, bytes, expected) => {
    expect(melt(asNpy(drawn("#"), { type, encode: () => bytes })).warnings).toEqual(expected);
  });

  test("whole numbers, minus zero and the other kinds of cell get none", () => {
    expect(melt([[-0, 1, 255, 2 ** 60, Infinity, true, "1", 7n]]).warnings).toEqual([]);
  });
});
