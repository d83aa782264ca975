// The option `mask` on arrays and .npy files.
import { fillHoles, melt, meltAsync, parseGrid, startMelt } from "cheese-melt";
import * as core from "cheese-melt/core";
import { meltFile } from "cheese-melt/png";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { asNpy } from "../support/forms.js";
import { drawn, paint, random, SEED } from "../support/grids.js";

const mask = { mask: true };
const next = random(SEED);

/** For each kind of array: its type in a .npy file, and values that are cheese. */
const KINDS = [
  [Int8Array, "i1", [-128, -1, 1, 127]],
  [Uint8Array, "u1", [1, 2, 255]],
  [Uint8ClampedArray, "u1", [1, 2, 255]],
  [Int16Array, "i2", [-32768, -256, -1, 256]],
  [Uint16Array, "u2", [1, 256, 65535]],
  [Int32Array, "i4", [-(2 ** 31), -65536, -1, 65536]],
  [Uint32Array, "u4", [1, 2 ** 31]],
  [BigInt64Array, "i8", [-(1n << 63n), -(1n << 32n), -1n, 1n << 32n]],
  [BigUint64Array, "u8", [1n, 1n << 63n]],
  [Float32Array, "f4", [-256, -1, 3]],
  [Float64Array, "f8", [-(2 ** 40), -1, 3]],
];

function filesOf({ width, height }, data, type) {
  const size = data.BYTES_PER_ELEMENT;
  const indices = { width, height, data: [...data.keys()] };
  const bytesAt = (i) => [...new Uint8Array(data.buffer, i * size, size)];
  return [
    asNpy(indices, { type: `<${type}`, encode: bytesAt }),
    asNpy(indices, { type: `>${type}`, byColumn: true, encode: (i) => bytesAt(i).reverse() }),
  ];
}

describe.each([
  ["a narrow grid", paint(5, 4, () => next() < 0.6)],
  ["a wide grid", paint(67, 4, () => next() < 0.6)],
  ["a grid with no air", paint(67, 4, () => true)],
])("in %s, all but 0 is cheese", (_, grid) => {
  const { width, height } = grid;
  const { bits } = melt(grid, { until: 0 }).left;

  test.each(KINDS.map((kind) => [kind[0].name, ...kind]))("of a %s", async (_, Type, type, cheese) => {
    const air = typeof cheese[0] === "bigint" ? 0n : 0;
    const data = Type.from([...grid.data], (cell, i) => (cell ? cheese[i % cheese.length] : air));
    const rows = Array.from({ length: height }, (_, y) => data.slice(y * width, (y + 1) * width));
    const arrays = [{ width, height, data }, { width, height, data: [...data] }, rows, rows.map((row) => [...row])];
    const files = filesOf(grid, data, type);
    for (const source of [...arrays, ...files]) {
      expect(melt(source, { ...mask, until: 0 }).left.bits).toEqual(bits);
      expect(await meltAsync(source, mask)).toEqual(melt(grid));
      expect(startMelt(source, mask).left().bits).toEqual(bits);
      expect(fillHoles(source, mask)).toEqual(fillHoles(grid));
    }
    for (const file of files) {
      expect(parseGrid(file, mask)).toEqual({ ...grid, warnings: [] });
      expect(await meltFile(new Blob([file]), mask)).toEqual(melt(grid));
    }
  });
});

test("packed and computed grids take it too", () => {
  const { left } = melt(["11", "10"], { until: 0 });
  for (const grid of [left, { ...left }]) expect(melt(grid, mask)).toEqual(melt(left));
});

test.each([0.5, -0.5, Number.NaN])("%d is still refused", (value) => {
  const data = new Float64Array(64).fill(value, 60);
  const grid = { width: 64, height: 1, data };
  for (const source of [grid, [[...data]], ...filesOf(grid, data, "f8")]) {
    expect(errorOf(() => melt(source, mask)).message).toMatch(/not a whole number\. Make the cells 0 and 1 first\.$/);
  }
});

test("an error names mask only where it would help", () => {
  for (const rows of [[[0, -1]], [[1, 2]]]) {
    expect(errorOf(() => melt(rows)).message).toMatch(/mask option/);
    expect(errorOf(() => core.melt(rows)).message).not.toMatch(/mask/);
  }
  expect(errorOf(() => melt([[0, 0.5]])).message).not.toMatch(/mask/);
});

test.each([
  ["0 1 0", mask, /^mask is for pictures and arrays, but this is text\. Leave it out\.$/],
  ["0 1 0", { threshold: 9 }, /^threshold is for pictures, but this is text\. Leave it out\.$/],
  [[[0, 1]], { ...mask, invert: true }, /^invert is for pictures, but this is an array\. Leave it out\.$/],
  [asNpy(drawn(".#")), { background: "000000" }, /^background is for pictures, but this is an array\. Leave it out\.$/],
  [{ width: 1, height: 1, data: Uint16Array.of(1) }, { threshold: 9 }, /for pictures.*16-bit.*gridFromPng/],
])("an option that does not fit its source is refused: %#", (source, options, message) => {
  expect(errorOf(() => melt(source, options))).toMatchObject(refusal("BAD_OPTION", message));
});
