import { formatGrid, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { expect, test } from "vitest";
import { errorOf, refusal } from "../../support/errors.js";
import { rowsOf, same, shape } from "../../support/grids.js";

test("a wrong byte anywhere in a clean row is found", () => {
  for (const separator of [" ", ""]) {
    const row = Array(37).fill("1").join(separator);
    for (let at = 0; at < row.length; at++) {
      const wrong = String.fromCharCode(row.charCodeAt(at) ^ (row[at] === " " ? 1 : 2));
      const text = `3 37\n${row}\n${row.slice(0, at)}${wrong}${row.slice(at + 1)}\n${row}\n`;
      for (const read of [melt, parseGrid])
        expect(errorOf(() => read(text))).toMatchObject({ code: "BAD_INPUT", line: 3 });
    }
  }
});

test("a line of any length can hold a whole grid", () => {
  const grid = generateGrid("noise", { width: 2100, height: 1100 });
  const cells = grid.data.join(" ");
  for (const text of [`1100 2100 ${cells}`, `1100 2100\n${cells}\n`, JSON.stringify(rowsOf(grid))]) {
    expect(same(parseGrid(text).data, grid.data)).toBe(true);
  }
});

test("the widest and the tallest grids are read", () => {
  for (const size of [
    { width: 65535, height: 3 },
    { width: 3, height: 65535 },
  ]) {
    const grid = generateGrid("noise", size);
    const rows = formatGrid(grid).replace(/.*\n/, "");
    expect(same(melt(rows, { times: true }).times, melt(grid, { times: true }).times)).toBe(true);
  }
});

test.each([
  ["1 1\n0\n", "0"],
  ["1 1\n0 1\n", "11/01"],
  ["1 1 0\n", "110"],
  ["2\n3\n011\n100\n", "011/100"],
  ["10\n11\n01\n", "10/11/01"],
  ["0000000010\n0000000010\n1000000000\n", "0000000010/0000000010/1000000000"],
  ["1,0;0,0\n0,0;1,0\n", "10/01"],
  ["2 3\n0,1,1\n1,0,0\n", "011/100"],
  ["Case 1\n2 3\nA B C\n0 1 1 # first\n1 0 0\n", "011/100"],
  ["mask\n0 1 1 0\n", "0110"],
  [",0,1,1\n,1,0,0\n", "011/100"],
  ["0\t1\t1\n1 0 0\n", "011/100"],
  ["2 3\n0 1 1 1 0 0\n", "011/100"],
  ["2 3 0 1\n1 1 0 0\n", "011/100"],
  ["2 3 011 100", "011/100"],
  ["[[0. 1. 1.]\n [1. 0. 0.]]", "011/100"],
  ["[0,1,1]\n[1,0,0]\n", "011/100"],
  ["시험 치즈\n0 1 1\n", "011"],
  ["０　１　１\n１　０　０\n", "011/100"],
  ["255 255 0\n0 255 0\n", "110/010"],
  ["255 255\n0 255\n", "11/01"],
  [",0,1\n0,1,1\n1,0,1\n", "11/01"],
  [",0,1\n,1,0\n", "01/10"],
  [",a,b\n0,1,1\n1,0,1\n", "11/01"],
  ["0,1,2,3\n0,1,0,0\n", "0100"],
  ["0,1,1\n1,0,1\n2,0,0\n3,1,0\n", "11/01/00/10"],
  ['"V1" "V2"\n"1" 0 1\n', "01"],
  ['"V1","V2"\n0,1\n', "01"],
  ["my grid\n0 1 1\n1 0 1\n", "011/101"],
  ["origin = [0, 0]\n1 2\n0 1\n", "01"],
  ["const grid = [\n  [0, 1],\n  [1, 0],\n];\n", "01/10"],
  ["{{0, 1}, {1, 0}}", "01/10"],
  ["{0, 1},\n{1, 0},\n", "01/10"],
  ["static const int grid[2][2] = {\n  {0, 1},\n  {1, 0},\n};\n", "01/10"],
  ["int grid[10][10] =\n{\n  {\n    0, 1\n  },\n  {1, 0}\n};\n", "01/10"],
  ["boolean[][] grid = new boolean[][]{{false, true}, {true, false}};", "01/10"],
  ["vector<vector<int>> grid({{0, 1}, {1, 0}});", "01/10"],
  ["a {{title}}\n0 1 0\n", "010"],
  ["P4\r\n8 1\r\nU\r\n", "01010101"],
  ["Out[3]: array([[ True, False]])", "10"],
  ["P1 3 2\n01#note\n0 0#\n10", "010/010"],
  ["PK\n0 1 1\n", "011"],
  ["P1 tray\n0 1 1\n", "011"],
  ["P4\r\n8 1\r\nU", "01010101"],
  ["0\u200b1\u20601\n1\u200b0 0\n", "011/100"],
  ["0 1 1\r\n1 0 0\x1a", "011/100"],
  ["P4 8 1# note\n\n", "00001010"],
  ["3 2 0 1 | 1 0 1 1", "01/10/11"],
  ["[[0 1];[1 0];[1;1]]", "01/10/11"],
  ["[[1]\t\n]", "1"],
  ["// int a[1][2] = {{0,1}};\n", "01"],
  ["A = [0 0; 0 0]\n1 2\n0 1\n", "01"],
  ["[1]\n[0]\t\n", "1/0"],
  ["{{1},\n\t\n{0}\t\n};", "1/0"],
  ["[0,1]\n\n[1,0]\n\n[1,1]\n", "01/10/11"],
  ["[[0,1],\n[1,0],\n\n[1,1]]", "01/10/11"],
  ["3 2\n[0,1]\n[1,0]\n\n[1,1]\n", "01/10/11"],
  ["[[0,1,0], # a[255], a[True], [10, 20], [0.5, 1]\n[1,0,0]]", "010/100"],
  ["[[0,1], # grid[0]\n[1,0]] # row 1\n", "01/10"],
  ["0 0 0\n0 1 0 # cheese at (1, 1), melts at hour 1\n", "000/010"],
  ["2 2\n0 1 # 1 1\n1 0 # 1 1\n", "01/10"],
  ["P1 2 2\n01 # 1 1\n10 # 11\n", "01/10"],
  ["0 1 0\nTotal: 1\n", "010"],
  ["from masks/*.txt\n0 1 0\ndone", "010"],
  ["[[0,1,0], # [1,l,1],\n[0,0,0]]", "010/000"],
  ["[[0,255,0],\n[0,0,0], # [255,255],\n[0,255,255]]", "010/000/011"],
  ["[[0. 1. 0.] # a[i] was [1.e+00 1.]\n [0. 1. 1.]]", "010/011"],
  ["range [0; 1]\n0 1 0\n", "010"],
  ["[[0,1],\n[1, # [0,0],\n1],\n[1,0]]", "01/11/10"],
  ["0 1\n1 0 # a\n  # 1 1\n0 1\n", "01/10/01"],
  ["0 1 0\n# 1 1 1\n0 1 0\n", "010/010"],
  ["[[0,1],\n#[1,1],\n[1,0]]", "01/10"],
  ["{{0,1},\n{1,1},\n{1,0}}; # {0,0}", "01/11/10"],
  ["0 1 0 # 1 1 1\n1 1 0\n", "010/110"],
  ["010\n110 # 111\n", "010/110"],
  ["Grid 1\n0 1 0\n", "010"],
  ["Level 3 map\n0 1 0\n", "010"],
  ["cheese\n011010\n", "011010"],
  ["2024-01-01\n-----\n0 1 0\n-----\n4 hours\n", "010"],
  [",,\n0,1,0\n,,\n", "010"],
  ["#X,Y,Z\n#TODO\n### Notes\n0,1,0\n", "010"],
  [",150,151,152\n60,1,0,1\n61,1,1,0\n", "101/110"],
  ["import numpy as np\ngrid = np.asarray([[0, 1]], dtype=bool)\n", "01"],
  ["let grid: [[Int]] = [[0, 1]]", "01"],
  ["```json\n[[0, 1]]\n```\n", "01"],
  [",nan,1,2\n0,1,1,0\n", "110"],
  ["grid := [][]int{{0, 1}}", "01"],
  ["auto g = vector<vector<int>>({{0, 1}});", "01"],
  ["alignas(16) int g[N+1][N+1] = {{0, 1}};", "01"],
  ["torch.as_tensor([[0, 1]], torch.uint8)", "01"],
  ["tf.Tensor(\n[[0 1]], shape=(1, 2), dtype=int32)", "01"],
])("%j is read as %s", (text, rows) => {
  const grid = parseGrid(text);
  expect([shape(grid), grid.warnings]).toEqual([rows, []]);
});

test.each([
  ["1 3\n0 1 0\n\n1\n", "010", 4, /after the grid/],
  ["1 2\n0 1\n1 2\n1 1\n", "01", 3, /after the grid/],
  ["1 2\n0 1\n1 1\n1\n", "01", 3, /after the grid/],
  ["1 3\n0 1 0\n101\n", "010", 3, /after the grid/],
  ["1 3 0 1 0\n1000\n", "010", 2, /after the grid/],
  ["1 3 0 1 0 7", "010", 1, /after the grid/],
  ["P1 3 1\n010\nP1 1 1 1", "010", 3, /after the grid/],
  ["1\n1 3\n0 1 0\n", "010", 1, /above the size/],
  ["1\n1\n0\n", "0", 1, /for the size, though they could be rows/],
  ["/*\n1 3\n0 1 0\n*/\n", "010", 4, /after the grid/],
  ["1 2\n[[0,1]]\nanswer", "01", 3, /after the grid/],
  ["7\n0 1 0\n", "010", 1, /above the grid/],
  ["0,1,2\n0,1,0\n", "010", 1, /columns' numbers/],
  ["0,1,1\n1,0,1\n2,0,0\n", "11/01/00", 1, /rows' numbers/],
  ["0 1 0\n1 1 1\n\n0 0 1\n", "010/111/001", 4, /two grids/],
  ["[0,1]\n[1,1]\n\n[1,0]\n[0,0]\n", "01/11/10/00", 4, /two grids/],
  ["{0,1},\r\n{1,1},\r\n\r\n# next\r\n{1,0},\r\n", "01/11/10", 5, /two grids/],
  ["[0 1] [1 1]\n\n[\n1 0] [0 0]", "01/11/10/00", 3, /two grids/],
])("%j is read as %s, with a warning for line %i", (text, rows, line, message) => {
  const grid = parseGrid(text);
  expect([shape(grid), grid.warnings]).toEqual([rows, [{ line, message: expect.stringMatching(message) }]]);
  expect(melt(text).warnings).toEqual(grid.warnings);
});

test.each([
  ["", 1, 1, /no grid/],
  ["0,1,0\nnan,nan,nan\n0,1,0\n", 2, 1, /"nan" is neither/],
  ["0 1 0\n-----\n\nmore:\n0 1 0\n", 2, 1, /"-----" is not a row, yet line 5 below/],
  ["0,1,0\n,,\n0,1,0\n", 2, 1, /empty/],
  ["nan,nan,nan\n0,1,0\n", 1, 1, /"nan" is neither/],
  ["0,1,0\nnan,nan,nan\n", 2, 1, /"nan" is neither/],
  ["O l O\n0 1 0\n", 1, 1, /"O" is neither/],
  ["111 // top\n111\n", 1, 1, /damaged row/],
  ["0\n0\n1# 1\n", 3, 1, /"1#" is neither/],
  ["1,nan,error\n0,1,0\n", 1, 3, /"nan" is neither/],
  ["1,x\n0,1,0\n", 1, 3, /"x" is neither/],
  ["0,1,0\n#N/A,#N/A\n", 2, 1, /"#N\/A" is neither/],
  ["0 1 0\n2 2 2 2\n", 2, 1, /damaged row/],
  ["0 1 0\nGrid 2\n010\n111\n", 2, 1, /line 3 below/],
  ["[nan,nan,nan]\n[0,1,0]\n", 1, 1, /nan" is neither/],
  ["[1,1]\n[0,1]\ntrue,true,\n", 3, 1, /second grid/],
  ["m = 1 - \\\n[[0,1]]", 1, 1, /could change the grid/],
  ["m = np.where(a,\n[[0,1]]", 1, 1, /could change the grid/],
  ["g >= [[0,1]]", 1, 1, /could change the grid/],
  [`[[0,1]]${",shape=(1,".repeat(40)}!`, 1, 9, /"shape=/],
  [",0\n0,TRUE\n1,TRUE\n2,F|LSE\n", 4, 1, /damaged row/],
  ["0 1 0\n...\n", 2, 1, /ellipsis/],
  ["0|1|0\n0|1|0\n", 1, 1, /\| is not a separator/],
  ["[[1,1]] // old = [[0,0]]", 1, 9, /second grid/],
  ["a = [[1,1]]; b = [[0,0]]", 1, 14, /second grid/],
  ["// int a[1][2] = {{1,1}};\nint a[1][2] = {{0,1}};\n", 2, 1, /second grid/],
  ["1 2\n[[0,1]]\nnext:\n1 2\n[[1,1]]\n", 5, 1, /second grid/],
  ["a = [[0,1]]\na[0][0] = 1\n", 2, 1, /could change the grid/],
  ["np.array([[0,1]]).T", 1, 17, /could change the grid/],
  ["np.logical_not([[1,0]])", 1, 1, /logical_not.*could change the grid/],
  ["np.logical_not(\n[[1,0]]\n)", 1, 1, /could change the grid/],
  ["a = 1 - np.array([\n[1,0],\n[1,0]])", 1, 1, /could change the grid/],
  ["a ^= [[1,0]]", 1, 1, /could change the grid/],
  ["m = Transpose[{{1,0}}]", 1, 1, /could change the grid/],
  ["invert({{1,0}});", 1, 1, /could change the grid/],
  ["# a note\njust words\nand more\n", 2, 1, /no grid found: "just words" is not a row/],
  ["A = [0 0;\n     0 1];\n", 1, 1, /"A = \[0 0;" is part of a MATLAB matrix. Save it with writematrix/],
  ["A = [\n  0 1 0;\n  1 1 1;\n  0 1 0\n];\n", 2, 1, /"0 1 0;" is part of a MATLAB/],
  ["0, 1, 0; % top\n0, 1, 0\n", 1, 1, /MATLAB/],
  ["A = [\n0 255; ...\n255 0\n]", 2, 1, /MATLAB/],
  ["A = [\n0 0 0; // top\n0 1 0\n];", 2, 1, /MATLAB/],
  ["A = [\n0 0 0; 0 1 0; % a\n0 0 0\n];", 2, 1, /MATLAB/],
  ["A = [\n0.0e+00 1.0e+00; % a\n0.0e+00 1.0e+00\n]", 2, 1, /MATLAB/],
  ["0,1,0\n0,1,0;\n", 2, 5, /"0;" is neither/],
  ['{"grid": [[0, 1]], "id": ["01"]}', 1, 1, /JSON object/],
  ["true false;\nfalse true\n", 1, 1, /MATLAB/],
  ["A = [0 1\n1 1\n1 0\n];\n", 1, 1, /MATLAB/],
  ["A = logical([0 1 0 0 1\n0 1 1 1 0]);\n", 1, 1, /MATLAB/],
  ["A = [0, 1; 1, 0]", 1, 1, /MATLAB/],
  ["[0 1; 1 0]", 1, 1, /MATLAB/],
  ["[0 1\n 1 0]", 1, 1, /MATLAB/],
  ["2 3\n0 1 0;\n1 1 1\n", 2, 1, /MATLAB/],
  ["0 1 0,\n1 1 1,\n0 1 0\n", 1, 1, /"0 1 0," could be a damaged row/],
  ['["010", "111"]', 1, 1, /quoted string. Put each row on a line/],
  ['[\n  "010",\n  "111"\n]', 2, 1, /quoted string/],
  ["grid = ['0 1 0', '1 1 1']", 1, 1, /quoted string/],
  ["grid = [\n  '010',\n  '111',\n]", 2, 1, /quoted string/],
  ['{"010", "111"}', 1, 1, /quoted string/],
  ['char *grid[] = {"010", "111"};', 1, 1, /quoted string/],
  ['2 3\n"010"\n"111"\n', 2, 1, /quoted string/],
  ["{{0,1},\n// {1,1},\n{1,0}}", 2, 1, /only # starts a comment/],
  ["// 1 1 1\n0 1 0\n", 1, 1, /only # starts a comment/],
  ["P1 2 1\n// 11\n01\n", 2, 1, /only # starts a comment/],
  ["3 3\n0 1 0\n", 3, 1, /3 rows declared, 1 found/],
  ["1 1\n", 2, 1, /1 row declared, 0 found/],
  ["1 3\n0 1 0\n\n0 1 0\n", 4, 1, /1 row declared, but here is another/],
  ["1 2\n0 1\n1 1\n", 3, 1, /another/],
  ["3 2\n0 1 0\n0 1 0\n", 2, 5, /look swapped/],
  ["2 3\n0 1 0\n0 1\n", 3, 4, /2 cells, 3 expected/],
  ["0 1 0\n0 1 0 1\n", 2, 7, /4 cells, 3 expected/],
  ["0 3\n0 1 0\n", 1, 1, /at least one row/],
  ["-1 3\n0 1 0\n", 1, 1, /-1 is neither/],
  ["1 3\n0 0.5 0\n", 2, 3, /0.5 is neither 0 nor 1/],
  ["0001 0000\n", 1, 1, /0001 is neither/],
  ["O 1 1 0\n0 1 1 0\n", 1, 1, /"O" is neither/],
  ["O 1\n0 1\n", 1, 1, /"O" is neither/],
  ["0x10\n0110\n", 1, 2, /"x" is neither/],
  ["0 1 0\n0 x 0\n0 1 0\n", 2, 3, /"x" is neither/],
  ["0,1,0\n#N/A,1,0\n", 2, 1, /"#N\/A" is neither/],
  ["0;1;0\n0,1,0\n", 2, 1, /"0,1,0" is neither/],
  ["0,1,0\n0,,0\n", 2, 3, /empty/],
  ["0\t\t1\n1\t\t0\n", 1, 3, /empty/],
  [",1,0\n1,0,\n", 1, 1, /empty/],
  ["0,1,2,3\n0,1,0\n", 1, 1, /columns are numbered/],
  ["0,1,3\n0,1,0\n", 1, 5, /3 is neither/],
  [",0,1,2\n0,0,1,0\n2,0,1,0\n", 3, 1, /rows are numbered.*should be 1/],
  ["0,1,1\n1,0,1\n2,0,0\n1,0,0\n", 3, 1, /2 is neither/],
  ["0,255\n255,0\n0,1\n", 3, 3, /1 or as 255, not both/],
  ["0 1 0\n0 1 0\n0 255 0\n", 3, 3, /1 or as 255, not both/],
  ["P1 2 1\n0 255", 2, 3, /255 is neither/],
  ["0 1\n0 1 0\n0 1 0\n", 1, 4, /2 cells, 3 expected/],
  ["0\n0,1,0\n0,1,0\n", 1, 2, /1 cell, 3 expected/],
  ["[[0],\n[0,1],\n[0,1]]", 1, 4, /1 cell, 2 expected/],
  ["2 3\n0 1\n0 1 0\n", 2, 4, /2 cells, 3 expected by the size on line 1\. Give/],
  ["0;1\n#NV;1\n1;1\n", 2, 1, /"#NV" is neither/],
  ["3 2\n0;1\n###;1\n1;1\n", 3, 1, /"###" is neither/],
  ["3 3\n###\n#.#\n###\n", 2, 1, /3 rows declared, 0 found: "###" is not a row/],
  ["The map\n.....\n.#@#.\n.....\n", 2, 1, /"....." is not a row of 0s and 1s/],
  ["| a | b |\n|---|---|\n| 0 | 1 |\n", 1, 1, /"\| a \| b \|" is not a row/],
  ["0 | 1 | 0\n", 1, 3, /Markdown/],
  ["A =\n  Columns 1 through 2\n 0 1\n  Column 3\n 1\n", 2, 1, /come in blocks/],
  ["     [,1] [,2]\n[1,]    0    1\n", 1, 1, /as R prints/],
  ["array([[0, 1, ..., 0]])", 1, 15, /ellipsis/],
  ["0 1 0\n ⋮   ⋮\n0 1 0\n", 2, 2, /ellipsis/],
  ["3 3\n0 1 0\n⋮ ⋱ ⋮\n0 1 0\n", 3, 1, /ellipsis/],
  ["[0, 1]\n[0, 1]\n⋮\n[1, 0]\n", 3, 1, /ellipsis/],
  ["   0  1  2\n0  0  1  0\n.. .. .. ..\n99 0  1  0\n", 3, 1, /ellipsis/],
  ["1110110\n1111101\nrow: 0101101\n", 3, 1, /"r" is neither/],
  ["{{0, 1}, {1, 0]}", 1, 14, /"0]" is neither/],
  ['{\n  "width": 1\n}', 1, 1, /JSON object/],
  ["0 1\n1 0\n1 0 #N/A\n0 1\n", 3, 5, /"#N\/A" is neither/],
  ["0 1 1\n1 0 1\n1 1 0#a\n0 1 1\n", 3, 5, /"0#a" is neither/],
  ["grid.txt", 1, 1, /contents.*looks like a path/],
  ["[[0,1],\n [1,0],\r\n [1,\n  1], [0,x]]", 4, 10, /"x" is neither/],
  ["[[０,１],[１,０],[１,１],[０,x]]", 1, 23, /"x" is neither/],
  ["2 2 0 1 1 0 1", 1, 13, /more cells than the size/],
  ["2 2 0 1 1", 1, 10, /2 rows declared, 1 found/],
  ["1 2 0 1\n0 1 1 0 1 1", 2, 1, /another/],
  ["2,2,0,,1,1,0", 1, 7, /empty/],
  ["[[0,1],[1]]", 1, 10, /1 cell, 2 expected/],
  ["[[0,1],[1,0]", 1, 13, /closing bracket/],
  ["[[0,,1]]", 1, 5, /empty/],
  ["[0,1,1,0]", 1, 1, /flat array/],
  ["[".repeat(100000), 1, 3, /nested too deeply/],
  ['{"width": 1}', 1, 1, /JSON object/],
  ["P1 3 1\n0 1 # 0\n", 3, 1, /1 row declared, 0 found. Add/],
  ["P1 2 2 0 1 1", 1, 13, /2 rows declared, 1 found/],
  ["P1 2 1 0 1 1", 1, 12, /more cells than the size/],
  ["P1 2 1\n0 2", 2, 3, /2 is neither/],
  ["P4 32000 32000\n1234", 2, 1, /32000 rows declared, 0 found/],
  ["P4 8 x", 1, 1, /height/],
])("refusal %# is at line $1, column $2: $3", (text, line, column, message) => {
  expect(errorOf(() => melt(text))).toMatchObject(refusal("BAD_INPUT", message, { line, column }));
  expect(errorOf(() => parseGrid(text))).toMatchObject(refusal("BAD_INPUT", message, { line, column }));
});

test.each([
  ["on one line, with a 1", `255 255 ${"0 ".repeat(255 * 255 - 1)}1`, [255, 255]],
  ["on one line, all air", `255 255${" 0".repeat(255 * 255)}`, [255, 255]],
  ["above a longer line", `255 255 0\n${"0 ".repeat(255 * 255 - 1)}`, [255, 255]],
  ["alone and short", "255 255 0 255", [4, 1]],
])("255 255 is a size or a row by what follows: %s", (_, text, size) => {
  const { width, height } = parseGrid(text);
  expect([width, height]).toEqual(size);
});

test("warnings come in the order of their lines", () => {
  const { warnings } = parseGrid("0 1 2\n0 1 0\n\n1 1 1\n0 1 0 # 1 1 1\n");
  expect(warnings.map(({ line }) => line)).toEqual([1, 4]);
});

test("the rest of an overlong comment is not scanned as a row", () => {
  const cells = ",0".repeat(65535);
  const first = `0${cells} #`.padEnd(4 * 2 ** 20 - 1, "x");
  const header = `,${[...Array(65535).keys()]}`;
  expect(parseGrid(`${header}\n${first} 1${cells}\n`).height).toBe(1);
});

test("a line that is just too long is refused, though it is written like the last", () => {
  const text = `${"0 ".repeat(1025)}\n${"0".padEnd(4096).repeat(1025)}\n`;
  expect(errorOf(() => parseGrid(text))).toMatchObject(refusal("BAD_INPUT", /too long/, { line: 2 }));
});

test("digits that would be a size past the limit are rows", () => {
  expect(errorOf(() => melt("111111\n111111\n1 1 1 1 1 1\n1 1\n"))).toMatchObject({ code: "BAD_INPUT", line: 4 });
  expect(shape(parseGrid("111111\n101111\n1 1 1 0 1 1\n"))).toBe("111111/101111/111011");
});

// A pattern that took quadratic time would keep the larger of these from ever ending.
test.each([
  ["dots in a comment", `#${".".repeat(3e6)}x\n0 1 0\n`],
  ["a broken cell of dots", `#${".".repeat(3e6)}x 1 1\n0 1 0\n`],
  ["blanks in a gap", `0${" ".repeat(1e6)},${" ".repeat(1e6)}1,0\n`],
  ["accents", `${"a".repeat(9)}${"\u0301\u0316".repeat(5e5)}\n0 1 0\n`],
  ["a long header of CRLFs", `P1${"\r\n".repeat(16000)}3 1\n010`],
])("text with %s is read to its end", (_, text) => {
  expect(parseGrid(text).data.join("")).toBe("010");
});
