import { gridFromImage, melt, meltAsync, parseGrid } from "cheese-melt";
import { gridFromPng, meltPng } from "cheese-melt/png";
import { describe, expect, test } from "vitest";
import { judge } from "../../src/image/warnings.ts";
import { asRawPbm, asRawPgm } from "../support/forms.js";
import { drawn } from "../support/grids.js";
import { writePng } from "../support/png.js";

describe("judge", () => {
  const warningsFor = ({ rule, edge, ...facts }) =>
    judge({
      rule: { by: "brightness", invert: false, ...rule },
      edge: { cheese: 0, clear: 0, faint: 0, zero: 0, ...edge },
      varied: true,
      ...facts,
    });
  const [mask, alpha, invert] = [{ by: "mask" }, { by: "alpha" }, { invert: true }];
  const sprite = { edge: { clear: 0.51 }, solidAir: true };
  const pale = { lacks: "cheese", edge: { clear: 1 }, splitByAlpha: true };
  const black = { cheese: 1, zero: 0.51 };

  test.each([
    {},
    { lacks: "cheese", varied: false },
    { lacks: "cheese", varied: false, rule: alpha },
    { edge: { cheese: 0.5, zero: 0.5 } },
    { ...sprite, solidAir: false },
    { ...sprite, edge: { clear: 0.5 } },
    { ...sprite, rule: { threshold: 128 } },
    { ...sprite, rule: mask },
    { rule: alpha, edge: { clear: 0.5, faint: 0.5 } },
    { rule: { ...alpha, threshold: 128 }, edge: { faint: 1 } },
    { oneChannel: "grid", rule: mask, edge: { cheese: 0.5 } },
  ])("has no doubt of %j", (facts) => {
    expect(warningsFor(facts)).toEqual([]);
  });

  test.each([
    ["PALETTE", undefined, /indices.*gridFromPng/, { ...pale, oneChannel: "palette" }],
    ["INVERT_ALONE", "mask", /mask.*threshold/, { ...pale, oneChannel: "invertAlone", rule: invert }],
    [
      "GREY_AS_GRID",
      undefined,
      /^(?!.*invert).*no air.*threshold: 128$/,
      { oneChannel: "grid", lacks: "air", edge: black },
    ],
    ["GREY_AS_GRID", undefined, /^(?!.*invert).*edge.*threshold: 128$/, { oneChannel: "grid", edge: { cheese: 0.51 } }],
    ["GREY_AS_GRID", undefined, /gridFromPng.*8-bit/, { oneChannel: "grid16", lacks: "air" }],
    ["NOTHING_CLEAR", undefined, /no pixel.*clear.*without alpha$/, { rule: alpha, lacks: "air", varied: false }],
    [
      "NOTHING_CLEAR",
      undefined,
      /below an alpha of 9/,
      { rule: { ...alpha, ...invert, threshold: 9 }, lacks: "cheese" },
    ],
    ["HALO", undefined, /threshold of 128/, { rule: alpha, lacks: "air", edge: { cheese: 1, faint: 1 } }],
    ["HALO", undefined, /threshold of 128/, { rule: alpha, edge: { cheese: 0.7, clear: 0.3, faint: 0.3 } }],
    ["ALL_CLEAR", undefined, /every pixel is fully clear/, { ...pale, rule: alpha }],
    ["SPRITE", "alpha", /light parts.*alpha$/, sprite],
    ["SPRITE", "alpha", /no cheese.*alpha$/, pale],
    ["SPRITE", "alpha", /alpha instead$/, { ...pale, rule: mask }],
    ["FLAT_SPRITE", "alpha", /alpha.*mask$/, { ...pale, splitByMask: true }],
    ["FLAT_MASK", "mask", /no cheese.*mask$/, { ...pale, edge: { clear: 0.5 }, splitByMask: true }],
    ["FLAT_MASK", "mask", /no air.*mask$/, { lacks: "air", edge: black, splitByMask: true }],
    ["FLAT", undefined, /another threshold$/, { ...pale, splitByAlpha: false }],
    ["FLAT", undefined, /by brightness$/, { lacks: "air", rule: mask }],
    ["CHEESE_EDGE", "invert", /^most of the edge.*inverting$/, { edge: { cheese: 0.51, zero: 0.5 } }],
    ["CHEESE_EDGE", "invert", /whole edge.*inverting$/, { edge: black, rule: alpha }],
    ["ZERO_EDGE", "invert", /inverting.*mask/, { edge: black }],
    ["NEEDLESS_INVERT", undefined, /needlessly$/, { edge: black, rule: invert }],
  ])("gives %s, with the option %s, saying %s", (code, option, message, facts) => {
    expect(warningsFor(facts)).toEqual([{ code, option, message: expect.stringMatching(message) }]);
  });
});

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
  const warned = (code, message, option) => [{ code, message: expect.stringMatching(message), option }];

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
    [1, 0, {}, warned("FLAT_MASK", /no air/, "mask")],
    [1, 0, { invert: true }, warned("FLAT_MASK", /no cheese/, "mask")],
    [200, 255, {}, warned("FLAT", /no cheese.*threshold/)],
    [200, 255, { mask: true }, warned("FLAT", /no air.*brightness/)],
    [255, 0, {}, warned("ZERO_EDGE", /edge is cheese/, "invert")],
    [255, 1, {}, warned("CHEESE_EDGE", /edge is cheese/, "invert")],
    [0, 255, { invert: true }, warned("NEEDLESS_INVERT", /edge is cheese.*needlessly/)],
    [255, 255, {}, []],
  ])("%i within %i, with %j, gets the warning that helps", (middle, around, options, warnings) => {
    expect(dotOf(middle, around, options).warnings).toEqual(warnings);
  });

  test("half an edge of cheese is not most of it", () => {
    expect(read([0, 0, 0, 0, 255, 255, 255, 255, 255]).warnings).toEqual([]);
    expect(read([0, 0, 0, 0, 255, 0, 255, 255, 255]).warnings).toEqual(
      warned("ZERO_EDGE", /most of the edge/, "invert"),
    );
  });
});

test("a PBM takes the options too, from a stream as well", async () => {
  const frame = drawn("###", "#.#", "###");
  for (const file of [asRawPbm(frame), "P1 3 3 111 101 111"]) {
    expect(parseGrid(file, { mask: true })).toMatchObject({ ...frame, warnings: [{ option: "invert" }] });
    expect(await meltAsync(new Blob([file]), { invert: true, times: true })).toEqual(melt(dot, { times: true }));
  }
});

test("one odd pixel gets a warning, wherever it is", () => {
  for (let at = 0; at < 4 * 18; at++) {
    const data = new Uint8ClampedArray(4 * 18).fill(255).with(at, 254);
    expect(melt({ width: 9, height: 2, data }).warnings).toMatchObject([
      { message: expect.stringMatching(/not all one value/) },
    ]);
  }
});

const codesOf = ({ warnings }) => warnings.map(({ code }) => code).join();

test("alpha warns of an image with no clear pixel, or no other", () => {
  for (const file of [asRawPbm(dot), asRawPgm(dot)]) {
    for (const invert of [false, true]) expect(codesOf(melt(file, { alpha: true, invert }))).toBe("NOTHING_CLEAR");
  }
  const clear = { width: 2, height: 1, data: Uint8ClampedArray.of(0, 0, 0, 0, 9, 99, 9, 0) };
  expect([{ alpha: true }, {}].map((options) => codesOf(melt(clear, options)))).toEqual(["ALL_CLEAR", "FLAT"]);
});

test("a halo that reaches the edge is told of the threshold that cures it", () => {
  const cutOut = writePng({ ...dot, colorType: 4, pixel: (x, y) => [200, dot.data[3 * y + x] ? 250 : 127 * +(x > 0)] });
  expect(codesOf(gridFromPng(cutOut, { alpha: true }))).toBe("HALO");
  expect(gridFromPng(cutOut, { alpha: true, threshold: 128 })).toEqual({ ...dot, warnings: [] });
});

test("a large mask of labels is told from the zeros in any one row", () => {
  const data = new Uint8Array(300 * 300).fill(1).fill(2, 6000).fill(0, 15050, 15090);
  expect(codesOf(gridFromImage({ width: 300, height: 300, data }))).toBe("FLAT_MASK");
});

describe("on a clear ground", () => {
  /** Grey and alpha: a black pixel, and a patch of `color` that starts below it. */
  const patch = (color, left, rows) => (x, y) => {
    if (x === 1 && y === 1) return [0, 255];
    return x === left && y > 1 && y <= 1 + rows ? color : [0, 0];
  };

  test.each([
    ["black ink", [0, 255], ""],
    ["faint ink", [0, 90], ""],
    ["a pale glow", [255, 239], ""],
    ["a solid, pale part", [255, 240], "SPRITE"],
  ])("%s, of %j, gives %j in any column", async (_, color, code) => {
    for (const left of [0, 3, 4, 8]) {
      for (const interlaced of [false, true]) {
        const file = writePng({ width: 9, height: 5, colorType: 4, interlaced, pixel: patch(color, left, 1) });
        expect([codesOf(gridFromPng(file)), codesOf(await meltPng(file))]).toEqual([code, code]);
      }
    }
  });

  test("a large image is sampled, yet a patch seven rows high is seen, and so is a single pixel of a mask", () => {
    const [width, height] = [300, 300];
    const imageOf = (pixel) => {
      const data = new Uint8Array(2 * width * height).map(
        (_, i) => pixel((i >> 1) % width, Math.floor(i / 2 / width))[i & 1],
      );
      return { width, height, channels: 2, data };
    };
    expect(codesOf(melt(imageOf(patch([255, 255], 9, 7))))).toBe("SPRITE");
    expect(codesOf(melt(imageOf((x, y) => [+(x === 9 && y === 9), 255])))).toBe("FLAT_MASK");
  });
});
