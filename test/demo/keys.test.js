import fc from "fast-check";
import { expect, test } from "vitest";
import { bitAt, flip, flipAll } from "../../demo/brush.ts";
import { blockKeys, CHEESE, pixelKeys } from "../../demo/keys.ts";

const blank = (width, height) => ({ width, height, bits: new Uint8Array(Math.ceil(width / 8) * height) });
const side = fc.integer({ min: 1, max: 70 });
const scale = fc.double({ min: 0.02, max: 1, noNaN: true });

test("at any scale, one cell of cheese is one pixel, whether it was melted or drawn, and none once it is erased", () => {
  const property = fc.property(side, side, fc.nat(), scale, scale, (width, height, place, x, y) => {
    const cell = place % (width * height);
    const [air, speck] = [blank(width, height), blank(width, height)];
    flip(speck, cell % width, Math.floor(cell / width));
    const cheesePixels = (original, cells) => {
      const data = new Uint8Array(width * height).with(cell, +(original === speck));
      const melted = { grid: { width, height, data }, outsideAt: Uint16Array.from(data) };
      const view = { width: 80, height: 80, corner: { x: 3, y: 5 }, scale: { x, y } };
      const keys = pixelKeys(view, { ...melted, blockKeys: blockKeys(melted) }, original, cells);
      return keys.filter((key) => key & CHEESE).length;
    };
    expect([cheesePixels(speck, speck), cheesePixels(air, speck), cheesePixels(speck, air)]).toEqual([1, 1, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("swapping cheese and air leaves the spare bits of each row at 0", () => {
  const grid = blank(11, 2);
  flip(grid, 10, 1);
  flipAll(grid);
  expect([[...grid.bits], bitAt(grid, 10, 1)]).toEqual([[0xff, 0xe0, 0xff, 0xc0], 0]);
});
