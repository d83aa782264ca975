import { fillHoles, gridFromImage, melt, meltAsync, parseGrid, startMelt } from "cheese-melt";
import * as core from "cheese-melt/core";
import { gridFromPng, meltFile, meltPng } from "cheese-melt/png";
import { expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { asNpy, asRawPbm } from "../support/forms.js";
import { drawn } from "../support/grids.js";
import { gridAsPng, writePng } from "../support/png.js";

const grid = drawn("....", ".##.", "....");
const FILES = ["0000\n0110\n0000\n", "3 4 000001100000", asNpy(grid), asRawPbm(grid)];
const canvas = { ...grid, data: new Uint8ClampedArray(48) };

test.each([
  ["melt", melt, [grid, canvas, ...FILES]],
  ["meltAsync", meltAsync, [grid, new Blob([FILES[0]])]],
  ["startMelt", startMelt, [grid, FILES[0]]],
  ["the core's melt", core.melt, [grid]],
  ["the core's startMelt", core.startMelt, [grid]],
  ["meltFile", meltFile, [gridAsPng(grid), ...FILES]],
  ["meltPng", meltPng, [gridAsPng(grid)]],
  ["fillHoles", fillHoles, [grid, canvas, ...FILES]],
  ["the core's fillHoles", core.fillHoles, [grid]],
  ["parseGrid", parseGrid, FILES],
  ["gridFromImage", gridFromImage, [canvas]],
  ["gridFromPng", gridFromPng, [gridAsPng(grid)]],
])("%s takes maxCells cells, and no more", async (_, call, sources) => {
  for (const source of sources) {
    expect(await call(source, { maxCells: 12 })).toMatchObject({ width: 4, height: 3 });
    await expect(async () => call(source, { maxCells: 11 })).rejects.toMatchObject(
      refusal("TOO_LARGE", /4 × 3.*maxCells.*11/),
    );
  }
});

test("a declared size is refused before any pixel is read, by the lower limit", async () => {
  const headerAlone = writePng({ width: 40000, height: 40000 }).subarray(0, 41);
  await expect(meltPng(headerAlone, { times: true, maxCells: 1e6 })).rejects.toMatchObject(
    refusal("TOO_LARGE", /maxCells/),
  );
  await expect(meltPng(headerAlone, { times: true, maxCells: 2e9 })).rejects.toMatchObject(
    refusal("TOO_LARGE", /`times`/),
  );
});

test.each([
  ["fillHoles", fillHoles, "40000 40000\n", /2\^30/],
  ["parseGrid", parseGrid, "P4 40000 40000\n", /2\^30/],
  ["gridFromPng", gridFromPng, writePng({ width: 40000, height: 40000 }).subarray(0, 41), /2\^28/],
])("%s refuses a header alone, by maxCells or by its own limit if that is lower", (_, call, header, own) => {
  const file = Buffer.from(header);
  expect(errorOf(() => call(file, { maxCells: 1e6 }))).toMatchObject(refusal("TOO_LARGE", /maxCells/));
  expect(errorOf(() => call(file, { maxCells: 2e9 }))).toMatchObject(refusal("TOO_LARGE", own));
});

test.each([0, -1, 1.5, Number.NaN, "9", null])("a maxCells of %o is refused", (maxCells) => {
  for (const call of [melt, fillHoles, parseGrid])
    expect(errorOf(() => call(FILES[0], { maxCells }))).toMatchObject(refusal("BAD_OPTION", /maxCells must be/));
});
