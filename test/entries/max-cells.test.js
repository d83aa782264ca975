import { melt, meltAsync, startMelt } from "cheese-melt";
import * as core from "cheese-melt/core";
import { meltFile, meltPng } from "cheese-melt/png";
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

test.each([0, -1, 1.5, Number.NaN, "9", null])("a maxCells of %o is refused", (maxCells) => {
  expect(errorOf(() => melt(grid, { maxCells }))).toMatchObject(refusal("BAD_OPTION", /maxCells/));
});
