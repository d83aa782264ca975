// Each quick way into the kernel, held to what a value means.
import { runInNewContext } from "node:vm";
import { formatGrid, gridFromImage, heatmapPixels, melt, meltAsync, outsideAir } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import { melt as meltInCore } from "cheese-melt/core";
import { gridFromPng, heatmapPng, meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "./support/errors.js";
import { asNpy, asRawPbm } from "./support/forms.js";
import { drawn, grids, paint, random, rowsOf, SEED, same } from "./support/grids.js";
import { writePng } from "./support/png.js";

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

describe("ImageData", () => {
  const rules = fc.oneof(
    fc.record({ invert: fc.boolean(), mask: fc.boolean() }),
    fc.record({ invert: fc.boolean(), threshold: fc.oneof(fc.constantFrom(0, 127.5, 128, 255, 256), fc.nat(256)) }),
  );
  const images = fc
    .tuple(widths, fc.integer({ min: 1, max: 5 }), fc.nat(3), fc.nat())
    .map(([width, height, style, seed]) => {
      const next = random(seed);
      const sample = [() => 256 * next(), () => 255 * (next() < 0.5), () => 126 + 3 * next(), () => next() < 0.02][
        style
      ];
      const data = new Uint8ClampedArray(4 * width * height + 1).map((_, i) =>
        i % 4 === 0 && next() < 0.7 ? 255 : sample(),
      );
      return { width, height, data: data.subarray(1) };
    });

  test("is read as gridFromImage reads it, with its warnings, and so is an RGBA PNG", async () => {
    const property = fc.asyncProperty(images, rules, async (image, rule) => {
      const { warnings, ...grid } = gridFromImage({ ...image, data: [...image.data] }, rule);
      const expected = { ...melt(grid, { times: true }), warnings };
      const pixel = (x, y) => [...image.data.subarray(4 * (y * image.width + x)).subarray(0, 4)];
      const png = writePng({ ...image, colorType: 6, pixel });
      expect(melt(image, { ...rule, times: true })).toEqual(expected);
      expect(await meltAsync(image, { ...rule, times: true })).toEqual(expected);
      expect(await meltPng(png, { ...rule, times: true })).toEqual(expected);
      expect(gridFromPng(png, rule)).toEqual({ ...grid, warnings });
    });
    await fc.assert(property, { seed: SEED, numRuns: 200 });
  });

  test("is cut exactly at the threshold, for every grey and alpha", () => {
    const data = new Uint8ClampedArray(4 * 65536).map((_, i) => (i % 4 === 3 ? i >> 10 : (i >> 2) & 255));
    const image = { width: 16384, height: 4, data };
    for (const threshold of [0, 0.001, 1, 127.999999, 128, 128.000001, 255, 256])
      expect(startOf(image, { threshold }) === formatGrid(gridFromImage(image, { threshold }))).toBe(true);
  });

  test("warns of one odd pixel, wherever it is", () => {
    for (let at = 0; at < 4 * 18; at++) {
      const data = new Uint8ClampedArray(4 * 18).fill(255).with(at, 254);
      expect(melt({ width: 9, height: 2, data }).warnings).toMatchObject([
        { message: expect.stringMatching(/not all one value/) },
      ]);
    }
  });

  test("may come from another realm, but must be clamped, and is not for the core", () => {
    const image = { width: 1, height: 1, data: runInNewContext("Uint8ClampedArray.of(0, 0, 0, 255)") };
    expect(melt(image).hours).toBe(1);
    for (const call of [() => meltInCore(image), () => melt({ ...image, data: Uint8Array.from(image.data) })])
      expect(errorOf(call)).toMatchObject(refusal("BAD_GRID", /gridFromImage/));
  });
});

describe("heatmapPixels", () => {
  const result = melt(generateGrid("swiss", { width: 601, height: 70 }), { times: true, overview: true });

  test("has the colours of heatmapPng, with air clear", () => {
    const { data, palette } = decode(heatmapPng(result));
    const expected = Uint8ClampedArray.from([...data].flatMap((shade) => (shade ? palette[shade] : [0, 0, 0, 0])));
    const pixels = heatmapPixels(result);
    expect([pixels.width, pixels.height, same(pixels.data, expected)]).toEqual([601, 70, true]);
  });

  test("fills an array at any offset, and nothing around it", () => {
    const around = new Uint8ClampedArray(4 * 601 * 70 + 2).fill(9);
    const into = around.subarray(1, -1);
    expect(heatmapPixels(result, into).data).toBe(into);
    expect([around[0], same(into, heatmapPixels(result).data), around.at(-1)]).toEqual([9, true, 9]);
  });

  test("draws an overview, alone or in a result with no times", () => {
    expect(heatmapPixels(result.overview)).toMatchObject({ width: 38, height: 5 });
    expect(heatmapPixels({ ...result, times: undefined })).toEqual(heatmapPixels(result.overview));
  });

  test.each([
    [() => heatmapPixels(melt([[1]])), "BAD_GRID", /times: true/],
    [() => heatmapPixels({ ...result, hours: undefined }), "BAD_GRID", /hours/],
    [() => heatmapPixels(result, new Uint8Array(4 * 601 * 70)), "BAD_OPTION", /Uint8ClampedArray/],
    [() => heatmapPixels(result, new Uint8ClampedArray(4)), "BAD_OPTION", /168280, not 4/],
  ])("refuses call %#", (call, code, message) => {
    expect(errorOf(call)).toMatchObject(refusal(code, message));
  });
});
