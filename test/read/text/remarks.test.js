// What may stand around the rows, and what may not, since a row would be lost.
import { parseGrid } from "cheese-melt";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../../support/errors.js";
import { shape } from "../../support/grids.js";

const ROWS = ["00000", "01110", "01010", "00000"];
const JSON_ROWS = JSON.stringify(ROWS.map((row) => [...row].map(Number)));

function linesOf(separator) {
  return ROWS.map((row) => [...row].join(separator));
}

/** The cells of a text, and the lines of its warnings. */
function read(text) {
  const grid = parseGrid(text);
  return [shape(grid), grid.warnings.map(({ line }) => line)];
}

function expectRefusal(text, message, line) {
  expect(errorOf(() => parseGrid(text))).toMatchObject(refusal("BAD_INPUT", message, { line }));
}

describe.each([" ", ",", ", ", ";", "\t"])("with no size, and %j between cells", (separator) => {
  const lines = linesOf(separator);

  test.each(["### 1 1 1 0", "#NV 1 1 1 0", "#Error 0 0 0 0", "#スピル! 1 0 1 0", "# 1 1 1 0", "#Error #Error nan 1 #"])(
    "%j is refused in place of any row",
    (row) => {
      for (const y of lines.keys())
        expectRefusal(
          `${lines.with(y, row.replaceAll(" ", separator)).join("\n")}\n`,
          /broken first cell|neither/,
          y + 1,
        );
    },
  );

  test.each(["#0 1 1 1 0", "##0 1 1 1 0", "# 0 1 1 1 0", "#TRUE FALSE TRUE TRUE TRUE", "#a 1 1", "#a b c d e"])(
    "%j is a comment above any row",
    (comment) => {
      for (const y of lines.keys()) {
        const text = lines.toSpliced(y, 0, comment.replaceAll(" ", separator)).join("\n");
        expect(read(text)).toEqual([ROWS.join("/"), []]);
      }
    },
  );
});

test.each([
  ["unspaced rows", "0110\n#110\n0110\n", 2],
  ["numbered rows", ",0,1,2\n0,1,1,0\n#Error,1,1,0\n", 3],
  ["one column", "0\n0\n#Error\n0\n", 3],
  ["rows with comments", "0 1 0 # top\n### 1 0 # middle\n0 0 0 # bottom\n", 2],
  ["rows above a note", "0 1 0\nend\n### 1 0\n", 3],
])("a broken first cell is refused in %s", (_, text, line) => {
  expectRefusal(text, /broken first cell/, line);
});

test.each([
  ["below a size", "2 3\n0 1 0\n### 1 0\n1 1 0\n"],
  ["as a banner", "###\n010\n110\n###\n"],
  ["over a numbered row", ",0,1,2\n0,0,1,0\n1,1,1,0\n#2,1,1,1\n"],
])("a # starts a comment %s", (_, text) => {
  expect(read(text)).toEqual(["010/110", []]);
});

test.each([
  "0 = air, 1 = cheese",
  "0=air 1=cheese",
  "0: air\n1: cheese",
  "Legend: 1 - cheese, 0 - air",
  "0 is air and 1 is cheese",
  "0 = none, 1 = cheese",
  "0 = 空気, 1 = チーズ",
  "None",
])("%j may stand above or below rows of any width", (note) => {
  for (const separator of ["", " ", ",", "\t"]) {
    for (let width = 3; width <= 20; width++) {
      const row = Array(width).fill(0).join(separator);
      expect(read(`${note}\n${row}\n${note}\n`)).toEqual(["0".repeat(width), []]);
    }
  }
});

test.each(["-----", "=====", "+---+", "─────"])(
  "%s may frame unspaced rows, but on one side it is in doubt",
  (rule) => {
    const [rows, cells] = [ROWS.join("\n"), ROWS.join("/")];
    expect(read(`${rule}\n${rows}\n${rule}\n`)).toEqual([cells, []]);
    expect(read(`${rule}\n${rule}\n${rows}\n`)).toEqual([cells, [2]]);
    expect(read(`${rows}\n${rule}\n`)).toEqual([cells, [5]]);
  },
);

test.each(["1 hour", "1s are cheese", "0,air\n1,cheese", "lost in row 1 here"])(
  "%j below the rows is in doubt",
  (note) => {
    const { warnings, height } = parseGrid([...linesOf(" "), note].join("\n"));
    expect([height, warnings]).toEqual([4, [{ line: 5, message: expect.stringMatching(/could be a damaged row/) }]]);
  },
);

test.each([
  ["above", "0|1|2|3\n0 0 0 0 0 0 0 0 0\n", /\| is not a separator/, 1],
  ["above, and cut short", "1-0\n0 0 0 0 0 0 0 0 0\n", /1-0 is neither/, 1],
  ["above, beside a missing value", "1/nan\n0 0 0 0 0 0 0 0 0\n", /"1\/nan" is neither/, 1],
  ["below", "0 0 0 0 0 0 0 0 0\n? 2 3\n", /"\?" is neither/, 2],
  ["below a note", "0 0 0 0 0 0 0 0 0\nend\n5 7\n", /line 3 below it could be one/, 2],
])("a line with cells and no letter is refused %s", (_, text, message, line) => {
  expectRefusal(text, message, line);
});

test.each([
  ["\t", "1\t=IF(B2>5,1,0)\t=IF(C2>5,1,0)"],
  ["\t", "###\t###\t###"],
  ["\t", "#NV\t#NV\t#NV"],
  ["\t", "0\t#NV\t#NV"],
  [",", "1,Err:502,Err:504"],
  [",", "true,fal"],
])("with %j between cells, %j is refused as the last row", (separator, row) => {
  const good = [1, 1, 1].join(separator);
  expectRefusal(`${good}\n${good}\n${row}\n`, /./, 3);
});

test.each([
  "1 1 1 1\n1 - err 1",
  "1 1 1 1\n0 1Killed",
  "1 1 1 1 1 1 1 1\n1 1 1 Segmentation fault (core dumped)",
  "1111\n01err",
  "1,1,1,1\n1,err",
])("a last row that ends in an error is refused: %j", (text) => {
  expectRefusal(text, /./, 2);
});

test.each(["# c", "#c"])("the comment %j after a tab changes nothing on a line with another #", (comment) => {
  expect(read(`,0,#NV,1\t${comment}\n0,1,1,0\n`)).toEqual(["110", []]);
  expect(read(`Case#1\t${comment} 0 1 0\n0 1 0\n`)).toEqual(["010", []]);
  expectRefusal(`1\t0\t1\t0\t1\n#NV\t1\t1\tx\t0\t${comment}\n`, /"#NV" is neither/, 2);
});

test.each([
  ["0,1", "1: bad,1"],
  ["0;0", "1: bad;0"],
  ["0.0,1.0", "1: bad,1.0"],
  ["0,255", "0: bad,255"],
  ["FALSE;TRUE", "1: bad;TRUE"],
  ['"0","1"', '"1: bad","1"'],
  ["0,0,1", "1 - ok,###,1"],
  ["0,0,1", "1 - ok,1,###"],
])("beside the row %j, %j starts as a legend does, but is refused", (row, damaged) => {
  expectRefusal(`${row}\n${damaged}\n`, /./, 2);
  expectRefusal(`${damaged}\n${row}\n`, /./, 1);
});

test("among rows with tabs, a line that starts as a legend does and ends in a cell is in doubt", () => {
  expect(read("0.0\t1.0\n1: bad\t1.0\n")).toEqual(["01", [2]]);
});

test.each(["Sample Output 1", "# nan,nan,nan"])("%j is a note below rows of as many cells", (note) => {
  expect(read(`0,1,0\n${note}\n`)).toEqual(["010", []]);
});

test("a numbered row is not lost below a note", () => {
  expectRefusal(",0\n0,1\n1,0\n0 = air\n2,TRUE\n", /line 5 below it could be one/, 4);
});

test("a lone number below the rows may be the answer", () => {
  expect(read("0 1 0\n12\n")).toEqual(["010", []]);
});

test.each([
  [`${JSON_ROWS}\n3\n`, 2],
  [`Input: grid = ${JSON_ROWS}\nOutput: 1\nExplanation: it melts… at once.`, 2],
  [`>>> a\narray(${JSON_ROWS})\n>>> `, 3],
  [`const grid = ${JSON_ROWS}; // cheese`, 1],
  [`grid = np.array(${JSON_ROWS},\n  dtype=int) // 1 = cheese, as in grid[y][x]`, 2],
  [`${JSON_ROWS}\n// cells are in {0, 1}`, 2],
  [`4 5\n${JSON_ROWS}\nanswer = 1`, 3],
])("the note in %j brings a warning", (text, line) => {
  expect(read(text)).toEqual([ROWS.join("/"), [line]]);
});

test.each([
  [`a = ${JSON_ROWS}\nnext:\na = a.T`, 3],
  [`a = ${JSON_ROWS} // cheese\na[0][0] += 1 // more`, 2],
  [`a = ${JSON_ROWS}\n  .reverse()`, 2],
  [`np.array(\n${JSON_ROWS}\n).T`, 3],
  [`${JSON_ROWS} * 2 // twice`, 1],
  [`${JSON_ROWS}\n// old = {{0, 1}}`, 2],
  ["1 1 0 g = [[1,1]]", 1],
  ["0110 g = [[1,1]]", 1],
  ["2 2 g = [[1,1]]", 1],
  ["row: true,false; g = [[1,1]]", 1],
  ["1 1 0 {{1,1}}", 1],
])("the code or the cells beside the grid in %j are refused", (text, line) => {
  expectRefusal(text, /second grid, or code/, line);
});

test.each(["Grid 1 =", "1. grid =", "Example 1: grid =", "int g[1][1] ="])("%j is a name", (name) => {
  expect(read(`${name} [[1]]`)).toEqual(["1", []]);
});
