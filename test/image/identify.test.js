import { runInNewContext } from "node:vm";
import { fillHoles, formatGrid, gridFromImage, melt, meltAsync, outsideAir, startMelt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import * as core from "cheese-melt/core";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";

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

test("ImageData may come from another realm, but must be clamped, and is not for the core", () => {
  const image = { width: 1, height: 1, data: runInNewContext("Uint8ClampedArray.of(0, 0, 0, 255)") };
  expect(melt(image).hours).toBe(1);
  for (const call of [() => core.melt(image), () => melt({ ...image, data: Uint8Array.from(image.data) })])
    expect(errorOf(call)).toMatchObject(refusal("BAD_GRID", /gridFromImage/));
});

test("RGBA may come with the channels of its file, unless its four bytes may be wider samples", () => {
  const black = (Type, described) => ({ width: 1, height: 1, data: Type.of(0, 0, 0, 255), ...described });
  for (const depth of [undefined, 8, "uchar"]) {
    for (const read of [gridFromImage, fillHoles]) {
      expect(read(black(Uint8Array, { channels: 3, depth })).data.join()).toBe("1");
      expect(read(black(Uint8ClampedArray, { channels: 1, depth })).data.join()).toBe("1");
    }
  }
  expect(errorOf(() => melt(black(Uint8Array, { channels: 2 })))).toMatchObject(refusal("BAD_GRID", /16-bit/));
});

describe("one channel gets a warning, and keeps its cells,", () => {
  const dotOf = (middle, around, Type = Uint8Array) => ({
    width: 3,
    height: 3,
    channels: 1,
    data: new Type(9).fill(around).with(4, middle),
  });
  const read = (image, options) => {
    const { remaining, warnings } = startMelt(image, options);
    return [remaining, ...warnings.map(({ code }) => code)];
  };
  const palette = [[0, 0, 0]];

  test.each([
    ["unless it is a mask", dotOf(255, 0), {}, [1]],
    ["if it is a scan", dotOf(40, 230), { invert: false }, [9, "GREY_AS_GRID"]],
    ["if it is black on white", dotOf(0, 255, Uint8ClampedArray), {}, [8, "GREY_AS_GRID"]],
    ["if it is a scan of 16 bits", dotOf(256, 60000, Uint16Array), {}, [9, "GREY_AS_GRID"]],
    ["unless it has a threshold", dotOf(40, 230), { threshold: 128 }, [1]],
    ["with invert alone", dotOf(255, 0), { invert: true, mask: false }, [1, "INVERT_ALONE"]],
    ["unless invert has a rule", dotOf(0, 255), { invert: true, mask: true }, [1]],
    ["with a palette", { ...dotOf(1, 0), palette }, {}, [1, "PALETTE"]],
    ["with a palette and invert", { ...dotOf(1, 0), palette }, { invert: true }, [0, "PALETTE"]],
  ])("%s", (_, image, options, expected) => {
    expect(read(image, options)).toEqual(expected);
  });

  test("but in gridFromImage only for a palette, and in the core never", () => {
    expect(gridFromImage(dotOf(255, 0), { invert: true }).warnings).toEqual([]);
    expect(gridFromImage({ ...dotOf(0, 255), palette }).warnings).toMatchObject([{ code: "PALETTE" }]);
    expect(core.melt({ ...dotOf(40, 230), palette }).warnings).toEqual([]);
  });
});

test.each([
  [() => melt({ width: 2, height: 1, data: new Uint8Array(6) }), /pixels.*gridFromImage/],
  [() => melt({ width: 2, height: 1, channels: 3, data: new Uint16Array(6) }), /Uint16Array.*16-bit.*gridFromPng/],
  [() => melt({ width: 2, height: 1, channels: 3, data: Array(6).fill(0) }), /an Array, not a Uint8Array.*8-bit/],
  [() => melt({ width: 2, height: 1, channels: 3, data: new Uint8Array(7) }), /7 values.*6 bytes.*8-bit/],
  [() => gridFromImage({ width: 1, height: 1, data: Uint16Array.of(256) }), /16-bit.*gridFromPng/],
  [() => melt({ width: 2, height: 1, channels: 3, data: new Uint8Array(12) }, { mask: true }), /16-bit.*gridFromPng/],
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
