import { fillHoles, formatGrid, gridFromImage, melt, meltAsync, parseGrid, startMelt } from "cheese-melt";
import { gridFromPng, meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run, SAMPLE } from "../support/command.js";
import { errorOf, refusal } from "../support/errors.js";
import { asNpy } from "../support/forms.js";
import { aroundTileEdges, drawn, paint, random, SEED, same } from "../support/grids.js";
import { writePng } from "../support/png.js";

const startOf = ({ left, warnings }) => [formatGrid(left), warnings];
const textOf = ({ warnings, ...grid }) => [formatGrid(grid), warnings];

describe("brightness", () => {
  const cells = (pixels, options = { threshold: 128 }) => [
    ...gridFromImage({ width: pixels.length, height: 1, data: pixels.flat() }, options).data,
  ];
  const grey = (level, alpha = 255) => [level, level, level, alpha];

  test("takes luma below the threshold for cheese, exactly", () => {
    for (let threshold = 1; threshold < 256; threshold++)
      expect(cells([grey(threshold - 1), grey(threshold)], { threshold })).toEqual([1, 0]);
    expect(cells([grey(127), grey(128)])).toEqual([1, 0]);
    expect(cells([grey(127), grey(128)], { invert: true })).toEqual([0, 1]);
  });

  test("weighs colours by Rec. 601, over white", () => {
    expect(
      cells([[255, 0, 255, 255], [0, 218, 0, 255], [0, 219, 0, 255], grey(0, 128), grey(0, 127), grey(0, 0)]),
    ).toEqual([1, 1, 0, 1, 0, 0]);
  });

  test("takes fractions as they stand", () => {
    expect(cells([[127.9], [128]])).toEqual([1, 0]);
    expect(cells([[0.1], [0]], { mask: true })).toEqual([1, 0]);
  });

  test("refuses what is not pixels, and bad options", () => {
    expect(errorOf(() => cells([[0, 0, 0, 0, 0]]))).toMatchObject(refusal("BAD_GRID", /4 values/));
    expect(errorOf(() => cells([grey(Number.NaN)]))).toMatchObject(refusal("BAD_GRID", /0 to 255/));
    expect(errorOf(() => cells([grey(0)], { threshold: 300 }))).toMatchObject(refusal("BAD_OPTION", /threshold/));
  });
});

test("a mask goes by stored samples and indices, and leaves out what is transparent", () => {
  const cells = (form, pixels) => [
    ...gridFromPng(writePng({ ...form, width: 3, height: 1, pixel: (x) => pixels[x] }), { mask: true }).data,
  ];
  expect(
    cells({ colorType: 6, depth: 16 }, [
      [0, 0, 0, 65535],
      [0, 0, 1, 1],
      [9, 9, 9, 0],
    ]),
  ).toEqual([0, 1, 0]);
  expect(
    cells({ colorType: 3, palette: [9, 9, 9, 0, 0, 0, 9, 9, 9], transparent: [255, 255, 0] }, [[0], [1], [2]]),
  ).toEqual([0, 1, 0]);
});

describe("alpha", () => {
  const face = drawn("......", ".####.", ".####.", "......");
  // Black, white and yellow, some of it all but transparent, on a transparent background that has colours of its own.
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
      "RGB with a transparent colour",
      {
        colorType: 2,
        transparent: [0, 1, 0, 2, 0, 3],
        pixel: cheeseOr(
          [
            [0, 0, 0],
            [255, 255, 255],
          ],
          [1, 2, 3],
        ),
      },
    ],
    ["grey with a transparent level", { transparent: [0, 7], pixel: cheeseOr([[0], [255]], [7]) }],
    ["one bit", { depth: 1, transparent: [0, 0], pixel: cheeseOr([[1]], [0]) }],
    [
      "a palette",
      { colorType: 3, depth: 2, palette: Array(9).fill(255), transparent: [1, 0], pixel: cheeseOr([[0], [2]], [1]) },
    ],
  ])("reads a PNG of %s", async (_, form) => {
    const file = writePng({ ...face, ...form });
    expect(textOf(gridFromPng(file, { alpha: true }))).toEqual([formatGrid(face), []]);
    expect(startOf(await meltPng(file, { alpha: true, until: 0 }))).toEqual([formatGrid(face), []]);
  });

  test("with a threshold, leaves out fainter pixels, and only then rounds 16 bits to 8", async () => {
    const pixel = (x) => [65535, [0, 1, 128, 129, 32767, 32768][x]];
    const file = writePng({ width: 6, height: 1, colorType: 4, depth: 16, pixel });
    const cellsAt = (threshold) => gridFromPng(file, { alpha: true, threshold }).data.join("");
    expect([undefined, 0, 1, 128, 256].map(cellsAt)).toEqual(["011111", "111111", "000111", "000001", "000000"]);
    const halo = writePng({ ...face, colorType: 6, pixel: rgba });
    expect(run(["--alpha", "--threshold", "2", "--json"], halo).stdout).toContain('"melted":[6]');
  });

  test.each([
    [image, { alpha: true, mask: true }, /alpha and mask/],
    [image, { alpha: true, threshold: 257 }, /0 to 256/],
    [image, { alpha: 1 }, /true or false/],
    ["1 1 1", { alpha: true }, /alpha is for pictures/],
  ])("refuses wrong call %#", (source, options, message) => {
    expect(errorOf(() => melt(source, options))).toMatchObject(refusal("BAD_OPTION", message));
  });
});

describe("background", () => {
  const pixels = [
    [255, 0, 255, 255],
    [245, 10, 255, 255],
    [244, 0, 255, 255],
    [0, 0, 0, 128],
    [0, 0, 0, 127],
  ];
  const image = { width: 5, height: 1, data: new Uint8ClampedArray(pixels.flat()) };

  test.each([["#ff00ff"], ["FF00FF"], [[255, 0, 255]]])("may be %j, and has a tolerance of 10", (background) => {
    expect(gridFromImage(image, { background }).data.join("")).toBe("00110");
  });

  test("is a flag of the command, with its tolerance", () => {
    const file = writePng({ ...image, colorType: 6, pixel: (x) => pixels[x] });
    const flags = ["--at", "0", "--background", "ff00ff"];
    expect(run([...flags, "--tolerance", "0"], file).stdout).toBe("1 5\n0 1 1 1 0\n");
    expect(run([...flags, "--invert"], file).stdout).toBe("1 5\n1 1 0 0 1\n");
    expect(run(["--tolerance", "3"], file)).toMatchObject({ status: 2, stderr: expect.stringMatching(/background/) });
  });

  test("reads a PBM by its colours, and keeps small labels of 16 bits", () => {
    expect(parseGrid("P1 2 1 10", { background: "000000" }).data.join("")).toBe("01");
    expect(parseGrid("P2 2 1 65535 1 0", { background: "000000", tolerance: 0 }).data.join("")).toBe("10");
  });

  test.each([
    ...["white", "#fff", "#ff00ff00", 255, [1, 2], [0, 0, 256], [0, 0, 0.5], null].map((background) => [
      { background },
      /colour such as/,
    ]),
    [{ tolerance: 5 }, /Give background/],
    [{ background: "ffffff", tolerance: 255 }, /0 to 254/],
    [{ background: "ffffff", threshold: 0 }, /only one of background and threshold/],
    [{ background: "ffffff", mask: true }, /only one of background and mask/],
    [{ background: "ffffff", alpha: true }, /only one of alpha and background/],
  ])("refuses %j", (options, message) => {
    expect(errorOf(() => melt(image, options))).toMatchObject(refusal("BAD_OPTION", message));
  });
});

/** The manual's words, for a pixel of bytes. */
function isCheese([r, g, b, a], { mask, alpha, threshold, background, tolerance = 10, invert = false }) {
  if (background)
    return invert !== (a >= 128 && [r, g, b].some((sample, i) => Math.abs(sample - background[i]) > tolerance));
  if (mask) return invert !== (a > 0 && r + g + b > 0);
  if (alpha) return invert !== a >= (threshold ?? 1);
  return invert !== (299 * r + 587 * g + 114 * b) * a + 255_000 * (255 - a) < 255_000 * (threshold ?? 128);
}

describe("every loop follows the manual's rule", () => {
  const thresholds = fc.oneof(fc.constantFrom(undefined, 0, 127.5, 128, 255, 256), fc.nat(256));
  const level = fc.constantFrom(0, 1, 116, 117, 128, 255);
  const tolerances = fc.oneof(fc.constantFrom(undefined, 0, 126.5, 127, 254), fc.nat(254));
  const rules = fc
    .oneof(
      fc.record({ invert: fc.boolean(), mask: fc.boolean() }),
      fc.record({ invert: fc.boolean(), alpha: fc.boolean(), threshold: thresholds }),
      fc.record({ invert: fc.boolean(), background: fc.tuple(level, level, level), tolerance: tolerances }),
    )
    .filter(
      ({ threshold, background, ...flags }) =>
        background || threshold !== undefined || Object.values(flags).includes(true),
    );

  test.each([
    [1, 0, ([v]) => [v, v, v, 255]],
    [2, 4, ([v, a]) => [v, v, v, a]],
    [3, 2, (rgb) => [...rgb, 255]],
    [4, 6, (rgba) => rgba],
  ])("with %i channels, in memory and in a PNG, with no warning", async (channels, colorType, asRgba) => {
    const check = async (width, height, style, rule, seed) => {
      const next = random(seed);
      const sample = [
        () => [0, 0, 255, 256 * next()][Math.floor(4 * next())],
        () => 255 * (next() < 0.5),
        () => (next() < 0.3 ? 255 : 126 + 3 * next()),
        () => next() < 0.02,
      ][style];
      // At an odd offset, as in a pooled Buffer.
      const data = new Uint8Array(width * height * channels + 1).map(sample).subarray(1);
      const image = { width, height, channels, data };
      const pixel = (x, y) => [...data.subarray((y * width + x) * channels).subarray(0, channels)];
      const expected = [formatGrid(paint(width, height, (x, y) => isCheese(asRgba(pixel(x, y)), rule))), []];
      const png = writePng({ ...image, colorType, pixel, filter: 0, interlaced: seed % 2 === 0 });
      expect(textOf(gridFromImage(image, rule))).toEqual(expected);
      expect(textOf(gridFromImage({ width, height, data: [...data] }, rule))).toEqual(expected);
      expect(textOf(gridFromPng(png, rule))).toEqual(expected);
      expect(startOf(await meltPng(png, { ...rule, until: 0 }))).toEqual(expected);
      expect(startOf(melt(image, { ...rule, until: 0 }))).toEqual(expected);
      expect(startOf(await meltAsync(image, { ...rule, until: 0 }))).toEqual(expected);
    };
    const property = fc.asyncProperty(
      aroundTileEdges,
      fc.integer({ min: 1, max: 5 }),
      fc.nat(3),
      rules,
      fc.nat(),
      check,
    );
    await fc.assert(property, { seed: SEED, numRuns: 120 });
  });

  test("exactly at the threshold, for every grey and alpha", () => {
    const data = new Uint8ClampedArray(4 * 65536).map((_, i) => (i % 4 === 3 ? i >> 10 : (i >> 2) & 255));
    const image = { width: 16384, height: 4, data };
    for (const threshold of [0, 0.001, 1, 127.999999, 128, 128.000001, 255, 256]) {
      for (const rule of [{ threshold }, { threshold, alpha: true }]) {
        const expected = new Uint8Array(65536).map((_, i) => isCheese([i & 255, i & 255, i & 255, i >> 8], rule));
        expect(same(gridFromImage(image, rule).data, expected)).toBe(true);
        expect(formatGrid(melt(image, { ...rule, until: 0 }).left) === formatGrid({ ...image, data: expected })).toBe(
          true,
        );
      }
    }
  });
});

test.each([
  [() => melt(SAMPLE, { invert: true }), /invert is for pictures/],
  [() => melt([[1]], { threshold: 0 }), /threshold is for pictures/],
  [() => parseGrid(asNpy(drawn("#")), { alpha: true }), /alpha is for pictures/],
  [() => parseGrid("P1 1 1 1", { mask: true, threshold: 9 }), /only one/],
  [() => parseGrid("P1 1 1 1", { sides: 1 }), /name/],
])("a misplaced option is refused: %#", (call, message) => {
  expect(errorOf(call)).toMatchObject(refusal("BAD_OPTION", message));
});

test.each(["P5 1 1 9\n\n", "P2 1 1 9\n10", "P2 1 1 0\n0"])("a PGM is held to its maximum: %j", (file) => {
  expect(errorOf(() => melt(file))).toMatchObject(refusal("BAD_INPUT", /maximum/));
});

test("parseGrid refuses options that are no object", () => {
  expect(errorOf(() => [SAMPLE].map(parseGrid))).toMatchObject(refusal("BAD_OPTION", /an object/));
});
