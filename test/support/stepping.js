// Held melts against the oracle, for the release build and the checked one.
import { formatGrid, startMelt } from "cheese-melt";
import fc from "fast-check";
import { expect } from "vitest";
import { aroundTileEdges, grids, paint, SEED } from "./grids.js";
import { oracleMelt, oracleOutside } from "./oracle.js";

const windows = fc.record({
  x: fc.integer({ min: -20, max: 55 }),
  y: fc.integer({ min: -20, max: 55 }),
  width: fc.integer({ min: 1, max: 40 }),
  height: fc.integer({ min: 1, max: 40 }),
  step: fc.constantFrom(1, 1, 2, 3, 16, 17),
});

/** Returns a function that checks the melt as it stands, and then takes it an hour on. */
function follow([grid, sides, window]) {
  const { width, height, times, melted } = oracleMelt(grid, sides);
  const cheese = startMelt(grid, { sides });
  const into = new Uint8Array(window.width * window.height);
  return (turn) => {
    const hour = Math.min(turn, melted.length);
    const left = paint(width, height, (x, y) => times[y * width + x] > hour);
    const outside = oracleOutside(left).data;
    const stateAt = (x, y) => {
      if (x < 0 || y < 0 || x >= width || y >= height || outside[y * width + x]) return 0;
      return left.data[y * width + x] ? 1 : 2;
    };
    const seen = paint(window.width, window.height, (i, j) =>
      stateAt(window.x + i * window.step, window.y + j * window.step),
    );
    expect(cheese.view().states.join("")).toBe(paint(width, height, stateAt).data.join(""));
    expect(cheese.view(window, into.fill(9)).states.join("")).toBe(seen.data.join(""));
    expect([cheese.hour, cheese.remaining, cheese.melted]).toEqual([
      hour,
      left.data.filter(Boolean).length,
      melted.slice(0, hour),
    ]);
    const copy = cheese.left();
    expect(cheese.advance()).toBe(melted[hour] ?? 0);
    expect(formatGrid(copy)).toBe(formatGrid(left));
    return turn <= melted.length;
  };
}

/** Steps several melts side by side, until all are past their ends. */
export function checkStepping(numRuns) {
  const melts = fc.array(fc.tuple(grids(aroundTileEdges), fc.constantFrom(2, 1), windows), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.property(melts, (melts) => {
    let running = melts.map(follow);
    for (let turn = 0; running.length > 0; turn++) running = running.filter((step) => step(turn));
  });
  fc.assert(property, { seed: SEED, numRuns });
}
