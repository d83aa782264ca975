// Finds a small grid on which your solution of problem 2638 is wrong, and shows each cell's melt hour.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fillHoles, formatGrid, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";

const USAGE = "Usage: node find-disagreement.js [--grid FILE] COMMAND [ARGUMENT...]";
/** The problem's grids are from 5 to 100 cells each way, and have a border of air. */
const [LEAST, MOST] = [5, 100];
const [RUN_MS, SHRINK_MS] = [5000, 30_000];
const SMALL_SIDES = [5, 6, 7, 9, 12, 16];
const DENSITIES = [1, 0.9, 0.8, 0.7, 0.5, 0.2, 0];

const words = process.argv.slice(2);
const [, gridFile] = words[0] === "--grid" ? words.splice(0, 2) : [];
const [command, ...args] = words;
if (!command || command.startsWith("-")) refuse("Give a command that reads a grid and prints the hours.");

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

/** Runs the solution. If it is wrong, returns the grid with what the solution did. */
function faultOn(rows) {
  const input = formatGrid(rows);
  const { pid, error, status, signal, stdout, stderr } = spawnSync(command, args, {
    input,
    encoding: "utf8",
    timeout: RUN_MS,
    killSignal: "SIGKILL",
  });
  if (!pid) refuse(`Cannot run ${command}: ${error.code}.`);
  if (error?.code === "ETIMEDOUT") return { rows, stderr, got: `no answer in ${RUN_MS / 1000} s` };
  if (status !== 0) return { rows, stderr, got: `a crash (${signal ?? `status ${status}`})` };
  const got = stdout.trim().slice(0, 200) || "no output";
  return got === String(melt(rows).hours) ? undefined : { rows, stderr, got };
}

function rowsOf({ width, height, data }) {
  return Array.from({ length: height }, (_, y) => [...data.subarray(y * width, (y + 1) * width)]);
}

function readGrid(file) {
  try {
    const grid = parseGrid(readFileSync(file));
    for (const { message } of grid.warnings) console.error(`Warning: ${message}`);
    const rows = rowsOf(grid);
    if ([rows[0], rows.at(-1), rows.flatMap((row) => [row[0], row.at(-1)])].flat().includes(1)) {
      console.error(
        "Warning: this grid has cheese on its edge. The problem promises none, so a right solution may fail on it.",
      );
    }
    return rows;
  } catch (error) {
    refuse(`Cannot read ${file}: ${error.message}`);
  }
}

/** Small noise that is square, wide and tall, and then every kind at the full size. */
function* candidates() {
  let seed = 0;
  const noise = (width, height) =>
    DENSITIES.map((density) => rowsOf(generateGrid("noise", { width, height, density, seed: seed++ })));
  for (const height of SMALL_SIDES) for (const width of SMALL_SIDES) yield* noise(width, height);
  for (const [width, height] of [
    [MOST, MOST],
    [MOST, 31],
    [31, MOST],
    [MOST, LEAST],
    [LEAST, MOST],
  ]) {
    yield* noise(width, height);
    for (const kind of ["swiss", "rings", "comb", "maze"]) yield rowsOf(generateGrid(kind, { width, height }));
  }
}

/** Each grid with `count` inner rows or columns fewer, or with the square of that many cells of cheese fewer. */
function* smaller(rows, count) {
  const [height, width] = [rows.length, rows[0].length];
  for (let y = 1; height - count >= LEAST && y + count < height; y += count) yield rows.toSpliced(y, count);
  for (let x = 1; width - count >= LEAST && x + count < width; x += count) {
    yield rows.map((row) => row.toSpliced(x, count));
  }
  const cheese = rows.flat().flatMap((cell, i) => (cell ? [i] : []));
  for (let from = 0; from < cheese.length; from += count * count) {
    const gone = new Set(cheese.slice(from, from + count * count));
    yield rows.map((row, y) => row.map((cell, x) => (gone.has(y * width + x) ? 0 : cell)));
  }
}

function firstFault(grids, deadline = Number.POSITIVE_INFINITY) {
  for (const rows of grids) {
    if (Date.now() > deadline) return undefined;
    const fault = faultOn(rows);
    if (fault) return fault;
  }
}

/** Takes away large parts first, until nothing more can go or the time is up. */
function shrink(first) {
  const deadline = Date.now() + SHRINK_MS;
  let fault = first;
  for (let count = 64; count >= 1; ) {
    const next = firstFault(smaller(fault.rows, count), deadline);
    if (next) fault = next;
    else count /= 2;
  }
  return fault;
}

function explain({ rows, got, stderr }) {
  const { width, height, hours, times } = melt(rows, { times: true });
  console.log(`${formatGrid(rows)}\nExpected ${hours}, but got ${got}.`);
  const filled = rowsOf(fillHoles(rows));
  const marked = rows.map((row, y) => row.map((cell, x) => (filled[y][x] && !cell ? "*" : cell)).join(" ")).join("\n");
  if (marked.includes("*")) console.log(`\nSealed air, marked *, is not outside air until a melt opens it:\n${marked}`);
  console.log("\nThe melt hours are:");
  for (const row of rowsOf({ width, height, data: times })) console.log(row.join(" "));
  if (stderr) console.error(`\nThe solution's stderr:\n${stderr.slice(0, 4000)}`);
}

const found = firstFault(gridFile === undefined ? candidates() : [readGrid(gridFile)]);
if (found) {
  explain(shrink(found));
  process.exitCode = 1;
} else console.log(`No disagreement on ${gridFile ?? `square, wide or tall grids up to ${MOST} × ${MOST}`}.`);
