// The kernel's checked build, which asserts the bounds of its lists and regions, and counts its work.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { melt } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import fc from "fast-check";
import { expect, test } from "vitest";
import { useCompiled } from "../dist/core/instance.js";
import { ROOT } from "./support/command.js";
import { aroundTileEdges, grids, paint, SEED, same } from "./support/grids.js";

let kernel;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    kernel = instance.exports;
    return instance;
  },
});
useCompiled(new WebAssembly.Module(readFileSync(join(ROOT, "build/checked.wasm"))));
melt([[1]]);

function added(counter, call) {
  const before = kernel[counter].value;
  call();
  return kernel[counter].value - before;
}

test("no list or tile leaves its region", () => {
  // At 96 and 224, the grid meets the ring below it, and that is the last row of a band.
  const heights = fc.oneof(aroundTileEdges, fc.constantFrom(96, 224), fc.integer({ min: 1, max: 300 }));
  const widths = fc.oneof(aroundTileEdges, fc.integer({ min: 1, max: 300 }));
  const property = fc.property(grids(widths, heights), fc.constantFrom(2, 1), (grid, sides) => {
    const options = { sides, times: true };
    expect(same(melt(grid, options).times, meltBaseline(grid, options).times)).toBe(true);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

test.each([
  ["solid", () => generateGrid("solid", { width: 2048, height: 2048 })],
  ["a bar whose long sides wait", () => generateGrid("solid", { width: 16000, height: 64 })],
  ["noise", () => generateGrid("noise", { width: 2048, height: 2048, density: 0.7 })],
  ["a comb", () => generateGrid("comb", { width: 2048, height: 2048 })],
  ["a lattice", () => paint(1024, 1024, (x, y) => x % 2 === 0 || y % 2 === 0)],
])("the passes visit a tile less than once for each of its cells, on %s", (_, make) => {
  const grid = make();
  const visits = added("visits", () => melt(grid));
  expect(visits).toBeGreaterThan(grid.data.length / 256);
  expect(visits).toBeLessThan(grid.data.length);
});
