// What is made from a result's times.
import { gridAt, melt, meltOrder } from "cheese-melt";
import fc from "fast-check";
import { expect, test } from "vitest";
import { aroundTileEdges, grids, SEED } from "../support/grids.js";
import { oracleMelt } from "../support/oracle.js";

test("gridAt gives the grid from which the rest of the melt follows", () => {
  const property = fc.property(grids(aroundTileEdges), fc.nat(12), (grid, hour) => {
    const result = melt(grid, { times: true });
    expect(gridAt(result, 0)).toEqual(grid);
    expect(melt(gridAt(result, hour)).melted).toEqual(result.melted.slice(hour));
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});

test("meltOrder lists the cheese by hour, and then by index", () => {
  const property = fc.property(grids(aroundTileEdges), (grid) => {
    const { times } = oracleMelt(grid);
    const expected = [...times.keys()].filter((i) => times[i] > 0).sort((a, b) => times[a] - times[b]);
    expect(meltOrder(melt(grid, { times: true }))).toEqual(Uint32Array.from(expected));
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});
