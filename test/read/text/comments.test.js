import { parseGrid } from "cheese-melt";
import { expect, test } from "vitest";
import { shape } from "../../support/grids.js";

test.each([
  ["spaced", " "],
  ["unspaced", ""],
])("a comment after a wide row of %s cells is warned of if it has 64 of them, and not 63", (_, gap) => {
  const cells = (count) => Array(count).fill(1).join(gap);
  const text = `${cells(100)}\n${cells(100)} # ${cells(63)}\n${cells(100)} # ${cells(64)}\n`;
  expect(parseGrid(text).warnings).toEqual([{ line: 3, message: expect.stringMatching(/could be a row/) }]);
});

test("the // of an address starts no comment", () => {
  const grid = parseGrid("/* from https://example.com/grids */ a = {{0,1}};\nb = {{1,1}};\n");
  expect([shape(grid), grid.warnings]).toEqual(["01", [{ line: 2, message: expect.stringMatching(/after the grid/) }]]);
});

test.each(["\n//*/", "\n/**/", " /* old */", " // test #1 */"])(
  "a grid in a block that ends with %j is refused",
  (end) => {
    expect(() => parseGrid(`/* a = {{1,1},{1,1}};${end}\na = {{0,1},{0,0}};\n`)).toThrow(/this grid is in a comment/);
  },
);
