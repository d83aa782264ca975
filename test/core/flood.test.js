import { fillHoles, outsideAir, parseGrid } from "cheese-melt";
import * as core from "cheese-melt/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { filesOf } from "../support/forms.js";
import { aroundTileEdges, drawn, grids, SEED } from "../support/grids.js";
import { oracleOutside } from "../support/oracle.js";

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
    expect(errorOf(() => core.fillHoles([[1]], { invert: true }))).toMatchObject(
      refusal("BAD_OPTION", /left out.*"cheese-melt"/),
    );
    expect(errorOf(() => core.fillHoles("1"))).toMatchObject(refusal("BAD_GRID", /parseGrid/));
    expect(errorOf(() => fillHoles("40000 40000\n"))).toMatchObject(refusal("TOO_LARGE", /2\^30/));
  });
});
