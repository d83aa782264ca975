import { runInNewContext } from "node:vm";
import { fillHoles, formatGrid, gridFromImage, melt, meltAsync, outsideAir, startMelt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import * as core from "cheese-melt/core";
import { expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";

const cellsOf = (source, options) => formatGrid(melt(source, { ...options, until: 0 }).left).replace(/^.*|\s/g, "");
const row = (data, described) => ({ width: 5, height: 1, data, ...described });

test.each([
  ["bytes alone are a grid", row(Uint8Array.of(9, 9, 0, 9, 9)), {}, "11011"],
  ["one channel of bytes is a picture", row(Uint8Array.of(255, 255, 0, 255, 255), { channels: 1 }), {}, "00100"],
  ["in which 0 and 1 are air and cheese", row(Uint8Array.of(1, 1, 0, 1, 1), { channels: 1 }), {}, "11011"],
  ["and so is all 1", row(new Uint8Array(5).fill(1), { channels: 1 }), {}, "11111"],
  ["wider values are a grid", row(Uint16Array.of(300, 300, 0, 300, 300), { channels: 1 }), {}, "11011"],
  ["so is a value for each cell with other channels", row(Uint8Array.of(9, 9, 0, 9, 9), { channels: 3 }), {}, "11011"],
  ["an option makes pixels of bytes", row(Uint8Array.of(200, 200, 0, 200, 200)), { threshold: 128 }, "00100"],
  ["whose length tells the channels", row(Buffer.alloc(20).fill(255, 8, 12)), { alpha: true }, "00100"],
  ["a flag that is false is no option", row(Uint8Array.of(9, 9, 0, 9, 9)), { invert: false }, "11011"],
])("%s", (_, source, options, cells) => {
  expect(cellsOf(source, options)).toBe(cells);
});

test("one channel with a palette is read by its colours, and as a mask by its indices", () => {
  const palette = [
    [0, 0, 0],
    [255, 255, 255],
    [9, 9, 9, 0],
  ];
  const image = row(Uint8Array.of(1, 1, 0, 1, 1), { channels: 1, palette });
  expect([{}, { threshold: 128 }, { mask: true }].map((options) => cellsOf(image, options))).toEqual([
    "00100",
    "00100",
    "11011",
  ]);
  expect(cellsOf({ ...image, data: Uint8Array.of(2, 1, 0, 2, 2) })).toBe("01100");
  expect(errorOf(() => melt({ ...image, palette: [0, 0, 0] }))).toMatchObject(refusal("BAD_GRID", /palette/));
});

test("scores are not taken for pixels because of a threshold", () => {
  const scores = row(Float32Array.of(0, 0.2, 0.9, 0.2, 0));
  expect(errorOf(() => melt(scores, { threshold: 0.5 }))).toMatchObject(refusal("BAD_OPTION", /is for pictures/));
});

test("ImageData may come from another realm, but must be clamped, and is not for the core", () => {
  const image = { width: 1, height: 1, data: runInNewContext("Uint8ClampedArray.of(0, 0, 0, 255)") };
  expect(melt(image, { threshold: 128 }).hours).toBe(1);
  for (const call of [() => core.melt(image), () => melt({ ...image, data: Uint8Array.from(image.data) })])
    expect(errorOf(call)).toMatchObject(refusal("BAD_GRID", /gridFromImage/));
});

test("RGBA may come with the channels of its file, unless its four bytes may be wider samples", () => {
  const black = (Type, described) => ({ width: 1, height: 1, data: Type.of(0, 0, 0, 255), ...described });
  for (const depth of [undefined, 8, "uchar"]) {
    for (const read of [gridFromImage, fillHoles]) {
      expect(read(black(Uint8Array, { channels: 3, depth }), { alpha: true }).data.join()).toBe("1");
      expect(read(black(Uint8ClampedArray, { channels: 1, depth }), { alpha: true }).data.join()).toBe("1");
    }
  }
  expect(errorOf(() => melt(black(Uint8Array, { channels: 2 })))).toMatchObject(refusal("BAD_GRID", /16-bit/));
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
  expect(
    melt({ ...image, pixelFormat: "rgba-unorm8", data: Uint8ClampedArray.of(0, 0, 0, 255) }, { alpha: true }).hours,
  ).toBe(1);
});
