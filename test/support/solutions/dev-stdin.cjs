// A right solution of problem 2638, as JavaScript is written for the judge.
const lines = require("node:fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const [, ...board] = lines.map((line) => line.split(" ").map(Number));

let hours = 0;
for (; board.flat().includes(1); hours++) {
  const touches = board.map((row) => row.map(() => 0));
  const reached = [[0, 0]];
  for (const [y, x] of reached) {
    if (board[y]?.[x] === undefined || ++touches[y][x] > 1 || board[y][x]) continue;
    reached.push([y - 1, x], [y + 1, x], [y, x - 1], [y, x + 1]);
  }
  for (const [y, x] of reached) if (touches[y]?.[x] >= 2) board[y][x] = 0;
}
console.log(hours);
