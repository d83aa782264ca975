import { gridAt, melt } from "cheese-melt";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addOpeningHours } from "../../demo/holes.ts";
import { aroundTileEdges, grids, SEED } from "../support/grids.js";
import { oracleOutside } from "../support/oracle.js";

test("the hours in which holes open give the outside air at any hour", () => {
  const property = fc.property(grids(aroundTileEdges), fc.nat(8), (grid, hour) => {
    const result = melt(grid, { times: true });
    const expected = oracleOutside(gridAt(result, hour)).data;
    addOpeningHours(grid, result.times);
    expect(Uint8Array.from(result.times, (opens) => opens <= hour)).toEqual(expected);
  });
  fc.assert(property, { seed: SEED });
});
