// Finds a small grid on which your solution of problem 2638 is wrong, and shows each cell's melt hour.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  fstatSync,
  ftruncateSync,
  mkdtempSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fillHoles, formatGrid, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";

const USAGE = "Usage: node find-disagreement.js [--grid FILE] [--timeout SECONDS] COMMAND [ARGUMENT...]";
/** The problem's grids are from 5 to 100 cells each way, and have a border of air. */
const [LEAST, MOST] = [5, 100];
/** The most cells each way whose melt hours fit a terminal of 80 × 24. */
const MOST_EXPLAINED = 24;
const SMALL_SIDES = [5, 6, 7, 9, 12, 16];
const DENSITIES = [1, 0.9, 0.8, 0.7, 0.5, 0.2];
/** The most bytes that are kept of a solution's stdout or stderr, and the most of its stderr that are shown. */
const [MOST_KEPT, MOST_SHOWN] = [2 ** 20, 4000];
const WATCH_MS = 10;
/** Windows has no process groups. */
const HAS_GROUPS = process.platform !== "win32";

const words = process.argv.slice(2);
const flags = { "--grid": undefined, "--timeout": "5" };
while (Object.hasOwn(flags, words[0])) flags[words.shift()] = words.shift();
const [command, ...args] = words;
const [gridFile, seconds] = [flags["--grid"], Number(flags["--timeout"])];
if (!command || command.startsWith("-")) refuse("Give a command that reads a grid and prints the hours.");
if (!(seconds > 0 && seconds <= 86_400)) refuse("--timeout must be a number of seconds above 0, and a day at most.");

/** The solution that is running. */
let child;
// Its group is out of the terminal's reach, so what ends this program must end it too.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
  process.once(signal, () => {
    endSolution();
    process.kill(process.pid, signal);
  });
}

function refuse(message) {
  console.error(`${printable(message)}\n${USAGE}`);
  process.exit(2);
}

/** Opens a nameless file that holds `text`. Node's own pipes are sockets, which /dev/stdin and /dev/stdout cannot open. */
function openText(text, flags) {
  const folder = mkdtempSync(join(tmpdir(), "find-disagreement-"));
  writeFileSync(join(folder, "text"), text);
  const file = openSync(join(folder, "text"), flags);
  rmSync(folder, { recursive: true });
  return file;
}

function startOf(file, bytes) {
  const buffer = Buffer.alloc(bytes);
  return buffer.toString("utf8", 0, readSync(file, buffer, 0, bytes, 0));
}

/** Ends the solution, and all that it has started. */
function endSolution() {
  if (!child?.pid) return;
  try {
    process.kill(HAS_GROUPS ? -child.pid : child.pid, "SIGKILL");
  } catch {
    // They have all ended already.
  }
}

/** Runs the solution on those files. Returns the kind of failure, unless it ends in time and with status 0. */
async function runSolution(stdio) {
  const [, stdout, stderr] = stdio;
  const isFull = (file) => fstatSync(file).size > MOST_KEPT;
  const deadline = performance.now() + 1000 * seconds;
  let isLate = false;
  const watch = setInterval(() => {
    isLate = performance.now() > deadline;
    if (isLate || isFull(stdout)) endSolution();
    if (isFull(stderr)) ftruncateSync(stderr, MOST_SHOWN);
  }, WATCH_MS);
  try {
    child = spawn(command, args, { stdio, detached: HAS_GROUPS });
    const [status, signal] = await once(child, "exit");
    if (isFull(stdout)) return "too much output";
    if (isLate) return `no answer in ${seconds} s (--timeout allows more)`;
    return status === 0 ? undefined : `a crash (${signal ?? `status ${status}`})`;
  } catch (error) {
    refuse(`Cannot run ${command}: ${error.code}.`);
  } finally {
    clearInterval(watch);
    endSolution();
    child = undefined;
  }
}

/** If the solution fails on a grid, returns the grid with the kind of failure, and with any wrong answer. */
async function faultOn(rows) {
  const stdio = [openText(formatGrid(rows), "r"), openText("", "a+"), openText("", "a+")];
  const kind = await runSolution(stdio);
  const [stdout, stderr] = [startOf(stdio[1], MOST_KEPT), startOf(stdio[2], MOST_SHOWN)];
  for (const file of stdio) closeSync(file);
  if (kind) return { rows, stderr, kind };
  const answer = stdout.trim().replace(/\s+/g, " ").slice(0, 200);
  if (!answer) return { rows, stderr, kind: "no output" };
  return answer === String(melt(rows).hours) ? undefined : { rows, stderr, kind: "a wrong answer", answer };
}

function hasCheese(rows) {
  return rows.some((row) => row.includes(1));
}

function rowsOf({ width, height, data }) {
  return Array.from({ length: height }, (_, y) => [...data.slice(y * width, (y + 1) * width)]);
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

/** Small noise that is square, wide and tall, and then every kind at the full size. The empty grid comes last. */
function* candidates() {
  let seed = 0;
  const noise = (width, height) =>
    DENSITIES.map((density) => rowsOf(generateGrid("noise", { width, height, density, seed: seed++ }))).filter(
      hasCheese,
    );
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
  yield rowsOf(generateGrid("noise", { width: LEAST, height: LEAST, density: 0 }));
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

async function firstFault() {
  for (const rows of gridFile === undefined ? candidates() : [readGrid(gridFile)]) {
    const fault = await faultOn(rows);
    if (fault) return fault;
  }
}

/** The same kind of fault on a smaller grid. Its last cheese stays, since the empty grid is a case of its own. */
async function smallerFault({ rows, kind }, count, deadline) {
  for (const less of smaller(rows, count)) {
    if (Date.now() > deadline) return undefined;
    const fault = hasCheese(less) === hasCheese(rows) ? await faultOn(less) : undefined;
    if (fault?.kind === kind) return fault;
  }
}

/** Takes away large parts first, until nothing more can go or the time is up. */
async function shrink(first) {
  const deadline = Date.now() + 1000 * Math.max(30, 6 * seconds);
  let fault = first;
  for (let count = 64; count >= 1; ) {
    const next = await smallerFault(fault, count, deadline);
    if (next) fault = next;
    else count /= 2;
  }
  return fault;
}

function explain(rows) {
  const filled = rowsOf(fillHoles(rows));
  const marked = rows.map((row, y) => row.map((cell, x) => (filled[y][x] && !cell ? "*" : cell)).join(" ")).join("\n");
  if (marked.includes("*")) console.log(`Sealed air, marked *, is not outside air until a melt opens it:\n${marked}\n`);
  const { width, height, hours, times } = melt(rows, { times: true });
  const cells = Array.from(times, (hour) => String(hour).padStart(String(hours).length));
  const lines = rowsOf({ width, height, data: cells }).map((row) => row.join(" "));
  console.log(`The melt hours are:\n${lines.join("\n")}\n`);
}

/** A line of text, without the codes that a terminal would act on. */
function printable(text) {
  return text.replace(/[^\P{C}\t]/gu, "\ufffd");
}

function report({ rows, kind, answer, stderr }) {
  const { width, height, hours } = melt(rows);
  console.log(formatGrid(rows));
  if (!hasCheese(rows)) console.log("A grid with no cheese is a case of its own. Look for cheese before each hour.\n");
  else if (Math.max(width, height) <= MOST_EXPLAINED) explain(rows);
  if (stderr) console.error(`The solution's stderr:\n${stderr.split(/\r?\n/).map(printable).join("\n")}`);
  console.log(`Expected ${hours}, but got ${printable(answer ?? kind)}.`);
}

const found = await firstFault();
if (found) {
  if (gridFile === undefined && !hasCheese(found.rows)) console.error("Every grid with cheese got the right answer.");
  report(await shrink(found));
  process.exitCode = 1;
} else
  console.log(`No disagreement on ${printable(gridFile ?? `square, wide or tall grids up to ${MOST} × ${MOST}`)}.`);
