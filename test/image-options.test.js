// threshold, invert and mask, and the warnings that name them, in every format.
import { gridFromImage, melt, meltAsync, parseGrid } from "cheese-melt";
import { gridFromPng } from "cheese-melt/png";
import { describe, expect, test } from "vitest";
import { SAMPLE } from "./support/command.js";
import { errorOf, refusal } from "./support/errors.js";
import { asNpy, asRawPbm } from "./support/forms.js";
import { drawn } from "./support/grids.js";
import { writePng } from "./support/png.js";

const dot = drawn("...", ".#.", "...");
const wide = (levels) => levels.flatMap((level) => [(level * 4) >> 8, level * 4]);

describe.each([
  ["P2", (levels, options) => parseGrid(`P2 3 3 255 ${levels.join(" ")}`, options)],
  ["P5", (levels, options) => parseGrid(Buffer.from([...Buffer.from("P5 3 3 255\n"), ...levels]), options)],
  [
    "P5 of 16 bits",
    (levels, options) => parseGrid(Buffer.from([...Buffer.from("P5 3 3 1020\n"), ...wide(levels)]), options),
  ],
  ["PNG", (levels, options) => gridFromPng(writePng({ ...dot, pixel: (x, y) => [levels[3 * y + x]] }), options)],
  [
    "RGBA",
    (levels, options) =>
      gridFromImage({ ...dot, data: levels.flatMap((level) => [level, level, level, 255]) }, options),
  ],
])("%s", (_, read) => {
  const dotOf = (middle, around, options) =>
    read(
      Array.from(dot.data, (cell) => (cell ? middle : around)),
      options,
    );
  const warned = (message, option) => [{ message: expect.stringMatching(message), ...(option && { option }) }];

  test.each([
    [127, 128, {}],
    [199, 200, { threshold: 200 }],
    [255, 0, { invert: true }],
    [1, 0, { mask: true }],
    [0, 1, { mask: true, invert: true }],
  ])("%i within %i is a dot with %j", (middle, around, options) => {
    expect(dotOf(middle, around, options)).toEqual({ ...dot, warnings: [] });
  });

  test.each([
    [1, 0, {}, warned(/no air/, "mask")],
    [1, 0, { invert: true }, warned(/no cheese/, "mask")],
    [200, 255, {}, warned(/no cheese.*threshold/)],
    [200, 255, { mask: true }, warned(/no air.*brightness/)],
    [255, 0, {}, warned(/edge is cheese/, "invert")],
    [0, 255, { invert: true }, warned(/edge is cheese.*needlessly/)],
    [255, 255, {}, []],
  ])("%i within %i, with %j, gets the warning that helps", (middle, around, options, warnings) => {
    expect(dotOf(middle, around, options).warnings).toEqual(warnings);
  });

  test("half an edge of cheese is not most of it", () => {
    expect(read([0, 0, 0, 0, 255, 255, 255, 255, 255]).warnings).toEqual([]);
    expect(read([0, 0, 0, 0, 255, 0, 255, 255, 255]).warnings).toEqual(warned(/most of the edge/, "invert"));
  });
});

test("a PBM takes the options too, from a stream as well", async () => {
  const frame = drawn("###", "#.#", "###");
  for (const file of [asRawPbm(frame), "P1 3 3 111 101 111"]) {
    expect(parseGrid(file, { mask: true })).toMatchObject({ ...frame, warnings: [{ option: "invert" }] });
    expect(await meltAsync(new Blob([file]), { invert: true, times: true })).toEqual(melt(dot, { times: true }));
  }
});

test("a mask goes by stored samples and indices, and leaves out what is clear", () => {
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
  expect(cells({ colorType: 3, palette: [9, 9, 9, 0, 0, 0, 9, 9, 9], clear: [255, 255, 0] }, [[0], [1], [2]])).toEqual([
    0, 1, 0,
  ]);
});

test.each([
  [() => melt(SAMPLE, { invert: true }), /invert is for images/],
  [() => melt(dot, { threshold: 0 }), /threshold is for images/],
  [() => parseGrid(asNpy(dot), { mask: true }), /mask is for images/],
  [() => parseGrid("P1 1 1 1", { mask: true, threshold: 9 }), /only one/],
  [() => parseGrid("P1 1 1 1", { sides: 1 }), /name/],
])("a misplaced option is refused: %#", (call, message) => {
  expect(errorOf(call)).toMatchObject(refusal("BAD_OPTION", message));
});

test.each(["P5 1 1 9\n\n", "P2 1 1 9\n10", "P2 1 1 0\n0"])("a PGM is held to its maximum: %j", (file) => {
  expect(errorOf(() => melt(file))).toMatchObject(refusal("BAD_INPUT", /maximum/));
});

test("parseGrid can be given to map", () => {
  expect([SAMPLE, SAMPLE].map(parseGrid)).toEqual([parseGrid(SAMPLE), parseGrid(SAMPLE)]);
});
