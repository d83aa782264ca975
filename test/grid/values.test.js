import { formatGrid, melt, outsideAir, parseGrid } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import { melt as meltInCore } from "cheese-melt/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { asNpy, asRawPbm } from "../support/forms.js";
import { drawn, grids, paint, random, rowsOf, SEED, same } from "../support/grids.js";

const widths = fc.oneof(fc.constantFrom(1, 7, 47, 48, 49, 63, 64, 65), fc.integer({ min: 48, max: 200 }));
const someGrids = grids(widths, fc.integer({ min: 1, max: 6 })).filter(({ data }) => data.includes(0));
const startOf = (source, options) => formatGrid(melt(source, { ...options, until: 0 }).left);

/** For each kind of list: ways to write air, and ways to write cheese. */
const KINDS = [
  [Int8Array, [0], [1, 127]],
  [Uint8ClampedArray, [0], [1, 255]],
  [Int16Array, [0], [1, 256, 32767]],
  [Uint16Array, [0], [1, 256, 32768, 65535]],
  [Int32Array, [0], [1, 256, 65536, 2 ** 31 - 1]],
  [Uint32Array, [0], [1, 65536, 2 ** 31, 2 ** 32 - 1]],
  [Float32Array, [0, -0], [1, 2, 2 ** 23 + 1, 2 ** 100, Infinity]],
  [Float64Array, [0, -0], [1, 3, 2 ** 52 + 1, 1e300, Infinity]],
  [BigInt64Array, [0n], [1n, 1n << 31n, 1n << 32n, (1n << 63n) - 1n]],
  [BigUint64Array, [0n], [1n, 1n << 31n, 1n << 63n]],
  [Array, [0], [1]],
  [Array, [0], [1, 2, 256, 2 ** 31 - 1]],
  [Array, [0, -0], [1, 2 ** 32, Infinity]],
  [Array, [false], [true]],
  [Array, [false, 0, "0", 0n], [true, 1, "1", 7n]],
  ...(globalThis.Float16Array ? [[Float16Array, [0, -0], [1, 2, Infinity]]] : []),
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
  ...[Int8Array, Int16Array, Int32Array].map((Type) => [`-1 in an ${Type.name}`, (row) => Type.from(row), -1]),
  ["-2^32 in a BigInt64Array", (row) => BigInt64Array.from(row, BigInt), -(1n << 32n)],
  ...[Float32Array, Float64Array].flatMap((Type) =>
    [0.02, 1.5, -1, 1e-45, -Infinity].map((bad) => [`${bad} in a ${Type.name}`, (row) => Type.from(row), bad]),
  ),
  ...[-1, 0.5, -1n, Number.NaN, null, undefined, "2", {}, Symbol("x")].flatMap((bad) => [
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

test.each([
  ["|i1", "ff", -1],
  ["<i2", "d4fe", -300],
  [">i2", "fed4", -300],
  ["<i8", "fbffffffffffffff", -5],
  ["<f2", "0034", 0.25],
  ["<f2", "00c0", -2],
  [">f4", "3fc00000", 1.5],
  ["<f8", "000000000000c0bf", -0.125],
])("in a .npy file of %s, the bytes %s are refused as %d, in either order", (type, hex, value) => {
  const grid = paint(40, 30, (x, y) => x === 21 && y === 29);
  for (const byColumn of [false, true]) {
    const file = asNpy(grid, { type, byColumn, encode: (cell) => Buffer.from(hex, "hex").map((byte) => cell * byte) });
    for (const read of [melt, parseGrid])
      expect(errorOf(() => read(file))).toMatchObject(
        refusal("BAD_INPUT", RegExp(`\\[29,21\\] is ${value},.*0 and 1`)),
      );
  }
});

describe("an array with no 0", () => {
  const [width, height] = [131, 130];
  /** Each form of an array that is all 7, but for some values. */
  function formsOf(changes) {
    const values = Object.assign(Array(width * height).fill(7), changes);
    const rows = Array.from({ length: height }, (_, y) => values.slice(y * width, (y + 1) * width));
    const files = [Uint8Array, Uint16Array].map((Type) => {
      const form = { type: `<u${Type.BYTES_PER_ELEMENT}`, shape: `(${height}, ${width})` };
      return Buffer.concat([asNpy(paint(0, 0, Boolean), form), new Uint8Array(Type.from(values).buffer)]);
    });
    const arrays = [Array, Uint8Array, Float32Array].map((Type) => ({ width, height, data: Type.from(values) }));
    return [rows, rows.map((row) => Int16Array.from(row)), ...arrays, ...files];
  }
  const last = width * height - 1;
  const lastRow = Object.fromEntries(Array.from({ length: width }, (_, x) => [last - x, 8]));

  test.each([{ 0: 8 }, { [last]: 8 }, lastRow])("is refused if its values differ: %#", (changes) => {
    for (const source of formsOf(changes)) expect(errorOf(() => melt(source)).message).toMatch(/no 0.*0 and 1/);
  });

  test.each([
    [{}, width * height],
    [{ 0: 8, [last]: 0 }, last],
  ])("is cheese if they do not, and one 0 makes labels of them: %#", (changes, cheese) => {
    for (const source of formsOf(changes)) expect(melt(source).melted.reduce((sum, cells) => sum + cells)).toBe(cheese);
  });

  test("may write its one value in many ways", () => {
    expect(melt([[1, true, "1", 1n], "1111"]).hours).toBe(2);
  });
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
