import { formatGrid, melt, outsideAir } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import { melt as meltInCore } from "cheese-melt/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { asNpy, asRawPbm } from "../support/forms.js";
import { drawn, grids, paint, random, rowsOf, SEED, same } from "../support/grids.js";

const widths = fc.oneof(fc.constantFrom(1, 7, 47, 48, 49, 63, 64, 65), fc.integer({ min: 48, max: 200 }));
const someGrids = grids(widths, fc.integer({ min: 1, max: 6 }));
const startOf = (source, options) => formatGrid(melt(source, { ...options, until: 0 }).left);

/** For each kind of list: ways to write air, and ways to write cheese. */
const KINDS = [
  [Int8Array, [0], [1, -128]],
  [Uint8ClampedArray, [0], [1, 255]],
  [Int16Array, [0], [1, 256, -32768, -1]],
  [Uint16Array, [0], [1, 256, 32768, 65535]],
  [Int32Array, [0], [1, 256, 65536, -(2 ** 31), -1]],
  [Uint32Array, [0], [1, 65536, 2 ** 31, 2 ** 32 - 1]],
  [Float32Array, [0, -0], [1, 1e-45, -1e-45, 0.5, Infinity, -Infinity]],
  [Float64Array, [0, -0], [1, 5e-324, -5e-324, 2 ** -1043, 2 ** -1042, Infinity, -Infinity]],
  [BigInt64Array, [0n], [1n, 1n << 31n, 1n << 32n, -(1n << 63n), -1n]],
  [Array, [0], [1]],
  [Array, [0], [1, 2, 256, -1, -(2 ** 31)]],
  [Array, [0, -0], [1, 0.5, 2 ** 32, 5e-324, Infinity]],
  [Array, [false], [true]],
  [Array, [false, 0, "0", 0n], [true, 1, "1", 7n]],
  ...(globalThis.Float16Array ? [[Float16Array, [0, -0], [1, 6e-8, -Infinity]]] : []),
];

/** A typed array lies within a buffer of values that are not air, and if they are floats, not numbers. */
function listOf(cells, [Type, ...spellings], next) {
  const values = Array.from(cells, (cell) => spellings[cell][Math.floor(next() * spellings[cell].length)]);
  if (Type === Array) return values;
  const { buffer } = new Uint8Array(8 * values.length + 64).fill(255);
  const list = new Type(buffer, 3 * Type.BYTES_PER_ELEMENT, values.length);
  list.set(values);
  return list;
}

function expectRead(source, grid) {
  const text = formatGrid(grid);
  expect([startOf(source), formatGrid(source)]).toEqual([text, text]);
  expect(same(meltBaseline(source).melted, melt(grid).melted)).toBe(true);
}

test.each(KINDS.map((kind) => [kind[0].name, kind[2], kind]))("data as %s of %o", (_, __, kind) => {
  const check = (grid, seed) => expectRead({ ...grid, data: listOf(grid.data, kind, random(seed)) }, grid);
  fc.assert(fc.property(someGrids, fc.nat(), check), { seed: SEED, numRuns: 25 });
  // Many batches, and rows of many pieces.
  for (const [width, height] of [
    [131, 300],
    [20011, 3],
  ])
    check(generateGrid("noise", { width, height }), 1);
});

test("each row may be of its own kind", () => {
  const property = fc.property(someGrids, fc.nat(), (grid, seed) => {
    const next = random(seed);
    const rows = rowsOf(grid).map((row) => {
      const kind = KINDS[Math.floor(next() * (KINDS.length + 3))];
      return kind ? listOf(row, kind, next) : row.join("");
    });
    expectRead(rows, grid);
  });
  fc.assert(property, { seed: SEED, numRuns: 200 });
});

test.each([
  ["NaN in a Float32Array", (row) => Float32Array.from(row), Number.NaN],
  ["NaN in a Float64Array", (row) => Float64Array.from(row), Number.NaN],
  ...[Number.NaN, null, undefined, "2", {}, Symbol("x")].flatMap((bad) => [
    [`${String(bad)} among numbers`, (row) => [...row], bad],
    [`${String(bad)} among booleans`, (row) => Array.from(row, Boolean), bad],
  ]),
])("%s is found at every place", (_, make, bad) => {
  const grid = generateGrid("noise", { width: 67, height: 3 });
  for (let x = 0; x < 67; x++) {
    const data = make(grid.data);
    data[67 + x] = bad;
    for (const source of [{ ...grid, data }, [0, 1, 2].map((y) => data.slice(67 * y, 67 * (y + 1)))]) {
      for (const solve of [melt, meltBaseline])
        expect(errorOf(() => solve(source))).toMatchObject(refusal("BAD_GRID", RegExp(`row 1, column ${x}\\b`)));
    }
  }
});

test.each(["2", "\0", "\x01", "p", "İ", "１"])("%j in a row that is a string is found at every place", (bad) => {
  const row = "01".repeat(33);
  for (let x = 0; x < row.length; x++) {
    const rows = [row, row.slice(0, x) + bad + row.slice(x + 1)];
    expect(errorOf(() => melt(rows))).toMatchObject(refusal("BAD_GRID", RegExp(`row 1, column ${x}\\b`)));
  }
});

test.each([
  ["<f2", "017c"],
  ["<f4", "010080ff"],
  ["<f8", "010000000000f07f"],
])("the NaN nearest to infinity is found in a .npy file of %s", (type, nan) => {
  const grid = paint(40, 2, (x, y) => x === 21 && y === 1);
  const file = asNpy(grid, { type, encode: (cell) => Buffer.from(nan, "hex").map((byte) => cell * byte) });
  expect(errorOf(() => melt(file))).toMatchObject(refusal("BAD_INPUT", /\[1,21\] is NaN/));
});

describe("packed bits", () => {
  // The padding bits of this PBM are set.
  const packed = (grid) => {
    const { width, height } = grid;
    return { width, height, bits: asRawPbm(grid).subarray(-Math.ceil(width / 8) * height) };
  };

  test("are taken wherever a grid is", () => {
    const property = fc.property(someGrids, (grid) => {
      expectRead(packed(grid), grid);
      expect([outsideAir(packed(grid)), meltInCore(packed(grid))]).toEqual([outsideAir(grid), melt(grid)]);
    });
    fc.assert(property, { seed: SEED, numRuns: 60 });
  });

  test("give way to data or row", () => {
    const { left } = melt(drawn("###", "###"), { until: 0 });
    expect(startOf({ ...left, data: [0, 0, 0, 0, 0, 1] })).toBe(formatGrid(drawn("...", "..#")));
    expect(startOf({ ...left, row: (_, cells) => cells.fill(1, 2) })).toBe(formatGrid(drawn("..#", "..#")));
    expect(startOf({ ...left, height: 1 })).toBe(formatGrid(drawn("###")));
  });

  test("take what is left to another thread, after which the original is refused", () => {
    const grid = generateGrid("swiss", { width: 77, height: 40 });
    const { left } = melt(grid, { until: 3 });
    const { width, height, bits } = left;
    const posted = structuredClone({ width, height, bits }, { transfer: [bits.buffer] });
    expect(melt(posted).melted).toEqual(melt(grid).melted.slice(3));
    for (const read of [() => melt(left), () => left.row(0, new Uint8Array(77))])
      expect(errorOf(read)).toMatchObject(refusal("BAD_GRID", /bits has 0 bytes/));
  });

  test.each([
    [new Uint8Array(3), /3 bytes, but 9 × 2 needs 4/],
    [new Uint8Array(5), /5 bytes/],
    [[0, 0, 0, 0], /must be a Uint8Array/],
  ])("are refused as %o", (bits, message) => {
    expect(errorOf(() => melt({ width: 9, height: 2, bits }))).toMatchObject(refusal("BAD_GRID", message));
  });
});
