// How much of a picture is looked at: enough to judge it by, and little enough to be quick.
import { expect, test } from "vitest";
import { finish } from "../../build/modules/base/steps.js";
import { commonest } from "../../build/modules/image/background.js";
import { edgeOf } from "../../build/modules/image/edge.js";
import { densityFor, sampleRows } from "../../build/modules/image/sample.js";
import { random, SEED } from "../support/grids.js";

const next = random(SEED);
const noise = () => 256 * next();

function readable(width, height, levelAt) {
  const bytes = new Uint8Array(width * height).map((_, i) => levelAt(i % width));
  const view = new DataView(bytes.buffer);
  const reader = () => (y) => ({ bytes, view, start: y * width });
  return { width, height, rows: height, format: { channels: 1, depth: 8, max: 255 }, reader };
}

function sampleOf(picture) {
  const rows = [];
  finish(sampleRows(picture, densityFor(picture), (patches) => rows.push(patches)));
  return rows;
}

function expectBetween(value, least, most) {
  expect(value).toBeGreaterThanOrEqual(least);
  expect(value).toBeLessThanOrEqual(most);
}

test.each([
  [30, 30, 30],
  [60, 28, 36],
  [900, 280, 320],
])("of %i rows, from %i to %i are looked at", (height, least, most) => {
  expectBetween(sampleOf(readable(50, height, noise)).length, least, most);
});

test.each([
  [100, 100, 300, 600],
  [1000, 1000, 3000, 6000],
  [9000, 100, 3000, 6000],
  [24, 9000, 25_000, 40_000],
])("noise of %i × %i gets from %i to %i looks", (width, height, least, most) => {
  expectBetween(sampleOf(readable(width, height, noise)).flat().length, least, most);
});

test("stripes are taken whole if they are flat, and are otherwise sampled", () => {
  const looks = (side, stripe) => sampleOf(readable(side, side, (x) => 255 * (Math.floor(x / stripe) % 2)))[9].length;
  expect([looks(1280, 40), looks(24, 6)]).toEqual([32, 4]);
  expect(looks(1280, 16)).toBeLessThan(40);
  expect(sampleOf(readable(24, 24, (x) => 255 * ((x >> 1) % 2)))[0][0].pixels).toBe(1);
});

test("a small shape just past a flat stretch gets several looks, and a large one not too many", () => {
  const looks = (length) =>
    sampleOf(readable(2000, 2000, (x) => (x >= 100 && x < 100 + length ? noise() : 0))).flat().length / 667;
  expectBetween(looks(8), 7, 10);
  expectBetween(looks(1800), 22, 50);
});

test("the first column stands for itself alone", () => {
  const firsts = sampleOf(readable(300, 300, noise)).map(([{ pixels }]) => pixels);
  expect(new Set(firsts)).toEqual(new Set([1]));
});

test("a ring gets about 128 looks, and a large picture about a hundred rings", () => {
  const { rings } = finish(edgeOf(readable(2000, 2000, noise)));
  expectBetween(rings[0].length, 100, 160);
  expectBetween(rings.length, 90, 150);
});

test.each([0, 1, 2, 3, 4, 5, 6])("of seven noisy groups of colours, the largest is found: number %i", (largest) => {
  const levels = [0, 1, 2, 3, 4, 5, 6, largest].flatMap((group) => Array.from({ length: 8 }, (_, i) => 40 * group + i));
  expect(commonest(levels.map((level) => 0xff000000 | (level * 0x010101))) & 255).toBe(40 * largest + 4);
});
