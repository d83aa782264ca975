// What lies around a melt: sprites, masks with holes, pixels of any channels, and scores.
import { fillHoles, formatGrid, gridFromImage, melt, meltAsync, outsideAir, parseGrid, startMelt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import * as core from "cheese-melt/core";
import { gridFromPng, meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run } from "./support/command.js";
import { errorOf, refusal } from "./support/errors.js";
import { asNpy, asRawPbm, asRawPgm, filesOf } from "./support/forms.js";
import { aroundTileEdges, drawn, grids, paint, random, SEED } from "./support/grids.js";
import { oracleOutside } from "./support/oracle.js";
import { writePng } from "./support/png.js";

const startOf = ({ left, warnings }) => [formatGrid(left), warnings];
const textOf = ({ warnings, ...grid }) => [formatGrid(grid), warnings];
const saying = (pattern) => [{ message: expect.stringMatching(pattern) }];

describe("alpha", () => {
  const face = drawn("......", ".####.", ".####.", "......");
  // Black, white and yellow, some of it all but clear, on a clear ground that has colours of its own.
  const shown = [
    [0, 0, 0, 255],
    [255, 255, 255, 255],
    [250, 200, 0, 1],
  ];
  const hidden = [
    [0, 0, 0, 0],
    [9, 99, 9, 0],
    [255, 255, 255, 0],
  ];
  const rgba = (x, y) => (face.data[6 * y + x] ? shown : hidden)[x % 3];
  const cheeseOr = (cheese, air) => (x, y) => (face.data[6 * y + x] ? cheese[x % cheese.length] : air);
  const image = {
    ...face,
    data: new Uint8ClampedArray([...face.data.keys()].flatMap((i) => rgba(i % 6, (i / 6) | 0))),
  };

  test("takes the pixels that show, at every door, and goes with invert", async () => {
    const expected = [formatGrid(face), []];
    expect(textOf(gridFromImage(image, { alpha: true }))).toEqual(expected);
    expect(textOf(fillHoles(image, { alpha: true }))).toEqual(expected);
    expect(startOf(await meltAsync(image, { alpha: true, until: 0 }))).toEqual(expected);
    expect([true, false].map((invert) => startMelt(image, { alpha: true, invert }).remaining)).toEqual([16, 8]);
    const file = writePng({ ...face, colorType: 6, pixel: rgba });
    expect(run(["--alpha", "--at", "0"], file)).toEqual({ status: 0, stdout: expected[0], stderr: "" });
  });

  test.each([
    ["16-bit RGBA", { colorType: 6, depth: 16, pixel: rgba }],
    ["grey and alpha", { colorType: 4, pixel: (x, y) => rgba(x, y).slice(2) }],
    [
      "RGB with a clear colour",
      {
        colorType: 2,
        clear: [0, 1, 0, 2, 0, 3],
        pixel: cheeseOr(
          [
            [0, 0, 0],
            [255, 255, 255],
          ],
          [1, 2, 3],
        ),
      },
    ],
    ["grey with a clear level", { clear: [0, 7], pixel: cheeseOr([[0], [255]], [7]) }],
    ["one bit", { depth: 1, clear: [0, 0], pixel: cheeseOr([[1]], [0]) }],
    [
      "a palette",
      { colorType: 3, depth: 2, palette: Array(9).fill(255), clear: [1, 0], pixel: cheeseOr([[0], [2]], [1]) },
    ],
  ])("reads a PNG of %s", async (_, form) => {
    const file = writePng({ ...face, ...form });
    expect(textOf(gridFromPng(file, { alpha: true }))).toEqual([formatGrid(face), []]);
    expect(startOf(await meltPng(file, { alpha: true, until: 0 }))).toEqual([formatGrid(face), []]);
  });

  test("warns of an image with no clear pixel, or no other, and suggests no option that it would refuse", () => {
    for (const file of [asRawPbm(face), asRawPgm(face)]) {
      for (const invert of [false, true])
        expect(melt(file, { alpha: true, invert }).warnings).toEqual(saying(/no pixel.*clear/));
    }
    const clear = { width: 3, height: 1, data: new Uint8ClampedArray(hidden.flat()) };
    expect(melt(clear, { alpha: true }).warnings).toEqual(saying(/every pixel is fully clear/));
  });

  test.each([
    [image, { alpha: true, mask: true }, /alpha and mask/],
    [image, { alpha: true, threshold: 128 }, /alpha and threshold/],
    [image, { alpha: 1 }, /true or false/],
    ["1 1 1", { alpha: true }, /alpha is for images/],
  ])("refuses wrong call %#", (source, options, message) => {
    expect(errorOf(() => melt(source, options))).toMatchObject(refusal("BAD_OPTION", message));
  });
});

describe("fillHoles", () => {
  test("marks all that is not the oracle's outside air, from a grid or a file", () => {
    const property = fc.property(filesOf(grids(aroundTileEdges)), ({ grid, file }) => {
      const expected = { ...grid, data: oracleOutside(grid).data.map((outside) => 1 - outside), warnings: [] };
      expect([fillHoles(grid), core.fillHoles(grid)]).toEqual([expected, expected]);
      expect(fillHoles(file)).toEqual({ ...expected, warnings: parseGrid(file).warnings });
    });
    fc.assert(property, { seed: SEED, numRuns: 150 });
  });

  test("leaves outsideAir as it is, and refuses what it does not take", () => {
    expect(outsideAir(["10"])).toStrictEqual(drawn(".#"));
    expect(errorOf(() => fillHoles([[1]], { sides: 1 }))).toMatchObject(refusal("BAD_OPTION", /"sides"/));
    expect(errorOf(() => core.fillHoles([[1]], { invert: true }))).toMatchObject(refusal("BAD_OPTION", /for images/));
    expect(errorOf(() => core.fillHoles("1"))).toMatchObject(refusal("BAD_GRID", /parseGrid/));
    expect(errorOf(() => fillHoles("40000 40000\n"))).toMatchObject(refusal("TOO_LARGE", /2\^30/));
  });
});

describe("pixels with channels", () => {
  const rules = fc.record({
    invert: fc.boolean(),
    by: fc.constantFrom({ mask: true }, { alpha: true }, { threshold: 128 }, { threshold: 200 }),
  });

  test.each([
    [1, 0],
    [2, 4],
    [3, 2],
    [4, 6],
  ])("%i are read as a PNG with those samples is", (channels, colorType) => {
    const check = (width, { invert, by }, seed) => {
      const next = random(seed);
      const data = Buffer.alloc(2 * width * channels).map(() => [0, 0, 255, 256 * next()][Math.floor(4 * next())]);
      const image = { width, height: 2, channels, data };
      const pixel = (x, y) => [...data.subarray((y * width + x) * channels).subarray(0, channels)];
      const rule = { invert, ...by };
      const expected = textOf(gridFromPng(writePng({ ...image, colorType, pixel, filter: 0 }), rule));
      expect(startOf(melt(image, { ...rule, until: 0 }))).toEqual(expected);
      expect(textOf(gridFromImage(image, rule))).toEqual(expected);
      expect(textOf(gridFromImage({ width, height: 2, data: [...data] }, rule))).toEqual(expected);
    };
    fc.assert(fc.property(aroundTileEdges, rules, fc.nat(), check), { seed: SEED, numRuns: 40 });
  });

  test("one channel is a grid, unless an image option is given", () => {
    const image = { width: 3, height: 1, channels: 1, data: Uint8Array.of(0, 200, 0) };
    const cellsBy = (options) => fillHoles(image, options).data.join("");
    expect([{}, { invert: false }, { threshold: 128 }, { mask: true }].map(cellsBy)).toEqual([
      "010",
      "010",
      "101",
      "010",
    ]);
    expect(gridFromImage({ ...image, width: 1, data: [0, 0, 0, 255] }).data).toEqual(Uint8Array.of(1));
    expect(melt({ ...image, channels: 3 }).melted).toEqual(Uint32Array.of(1));
  });

  test.each([
    [() => melt({ width: 2, height: 1, data: new Uint8Array(6) }), /pixels.*gridFromImage/],
    [() => melt({ width: 2, height: 1, channels: 3, data: new Uint16Array(6) }), /Uint16Array.*8-bit/],
    [
      () => melt({ width: 2, height: 1, channels: 3, data: new Uint8Array(12) }, { mask: true }),
      /12 values.*6 bytes.*8-bit/,
    ],
    [() => gridFromImage({ width: 1, height: 1, channels: 1, depth: "float", data: Buffer.alloc(4) }), /8-bit/],
    [() => gridFromImage({ width: 2, height: 1, channels: 1, data: new Uint8Array(4) }), /8-bit/],
    [() => gridFromImage({ width: 2, height: 1, data: new Uint8Array(5) }), /1, 2 or 3/],
  ])("wrong call %# is refused", (call, message) => {
    expect(errorOf(call)).toMatchObject(refusal("BAD_GRID", message));
  });

  test("floats are refused with their cause, by every function", async () => {
    const image = { width: 1, height: 1, pixelFormat: "rgba-float16", data: Float32Array.of(0, 0, 0, 1) };
    const refused = refusal("BAD_GRID", /floats.*8-bit/);
    const inverting = (source) => melt(source, { invert: true });
    for (const call of [
      melt,
      inverting,
      startMelt,
      fillHoles,
      outsideAir,
      gridFromImage,
      formatGrid,
      meltBaseline,
      core.melt,
    ])
      expect(errorOf(() => call(image))).toMatchObject(refused);
    await expect(meltAsync(image)).rejects.toMatchObject(refused);
    expect(melt({ ...image, pixelFormat: "rgba-unorm8", data: Uint8ClampedArray.of(0, 0, 0, 255) }).hours).toBe(1);
  });
});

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
