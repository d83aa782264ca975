// Finds a small grid on which your solution of problem 2638 is wrong, and shows each cell's melt hour.
// Usage: node find-disagreement.js COMMAND [ARGUMENT...]
import { spawnSync } from "node:child_process";
import { formatGrid, melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";

const [command, ...args] = process.argv.slice(2);
/** The problem's grids are at least this each way, and have a border of air. */
const LEAST = 5;
const [LARGEST, TRIES] = [16, 30];

function answerTo(rows) {
  const { stdout, error, status } = spawnSync(command, args, { input: formatGrid(rows), timeout: 5000 });
  if (error && error.code !== "ETIMEDOUT") throw error;
  return status === 0 ? String(stdout).trim() : "a crash or a timeout";
}

const disagrees = (rows) => answerTo(rows) !== String(melt(rows).hours);

function* candidates() {
  for (let side = LEAST; side <= LARGEST; side++) {
    for (let seed = 0; seed < TRIES; seed++) {
      const { data } = generateGrid("noise", { width: side, height: side, seed, density: 1 - seed / (TRIES - 1) });
      yield Array.from({ length: side }, (_, y) => [...data.subarray(y * side, (y + 1) * side)]);
    }
  }
}

/** Each grid with one inner row, one inner column or one cell of cheese less. */
function* smaller(rows) {
  const [height, width] = [rows.length, rows[0].length];
  for (let y = 1; height > LEAST && y < height - 1; y++) yield rows.toSpliced(y, 1);
  for (let x = 1; width > LEAST && x < width - 1; x++) yield rows.map((row) => row.toSpliced(x, 1));
  for (const [y, row] of rows.entries()) {
    for (const [x, cell] of row.entries()) if (cell) yield rows.with(y, row.with(x, 0));
  }
}

function firstWrong(grids) {
  for (const rows of grids) if (disagrees(rows)) return rows;
}

let smallest;
for (let rows = firstWrong(candidates()); rows; rows = firstWrong(smaller(rows))) smallest = rows;

if (smallest) {
  const { width, hours, times } = melt(smallest, { times: true });
  console.log(`${formatGrid(smallest)}\nExpected ${hours}, but got ${answerTo(smallest)}. The melt hours are:`);
  for (let at = 0; at < times.length; at += width) console.log(times.subarray(at, at + width).join(" "));
  process.exitCode = 1;
} else console.log(`No disagreement up to ${LARGEST} × ${LARGEST}.`);
