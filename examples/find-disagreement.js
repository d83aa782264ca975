// Finds a small grid on which your solution of problem 2638 or 2636 is wrong, and shows each cell's melt hour.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  mkdtempSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fillHoles, formatGrid, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";

const USAGE =
  "Usage: node find-disagreement.js [--sides 1|2] [--grid FILE]... [--timeout SECONDS] COMMAND [ARGUMENT...]";
/** The grids of problem 2638 are from 5 to 100 cells each way, and have a border of air. */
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

/** The solution that is running, and the temporary folder that holds its input and output. */
let child, folder;
process.on("exit", cleanUp);
// The solution's group is out of the terminal's reach, so what ends this program must end it too.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
  process.once(signal, () => {
    cleanUp();
    process.kill(process.pid, signal);
  });
}
// Node would exit with 1, which here means a disagreement.
process.on("uncaughtException", (error) => refuse(`The check could not go on: ${error.message}`));

const words = process.argv.slice(2);
const flags = { "--grid": [], "--sides": [], "--timeout": [] };
while (Object.hasOwn(flags, words[0])) flags[words.shift()].push(words.shift());
const [command, ...args] = words;
const [gridFiles, sides, seconds] = [flags["--grid"], numberFor("--sides", 2), numberFor("--timeout", 5)];
if (!command || command.startsWith("-")) refuse("Give a command that reads a grid and prints the hours.");
if (sides !== 1 && sides !== 2) refuse("--sides must be 2 for problem 2638, or 1 for problem 2636.");
if (!(seconds > 0 && seconds <= 86_400)) refuse("--timeout must be a number of seconds above 0, and a day at most.");

function numberFor(flag, byDefault) {
  if (flags[flag].length > 1) refuse(`${flag} takes one value. Give it only once.`);
  return Number(flags[flag][0] ?? byDefault);
}

function refuse(message) {
  console.error(`${printable(message)}\n${USAGE}`);
  process.exit(2);
}

/** Makes the three files of a run. Node's own pipes are sockets, which /dev/stdin and /dev/stdout cannot open. */
function makeFiles(input) {
  try {
    folder = mkdtempSync(join(tmpdir(), "find-disagreement-"));
  } catch ({ code }) {
    refuse(
      `Cannot make a temporary folder in ${tmpdir()}: ${code}. Set TMPDIR (TEMP on Windows) to a writable folder.`,
    );
  }
  const [stdin, stdout, stderr] = ["stdin", "stdout", "stderr"].map((name) => join(folder, name));
  writeFileSync(stdin, input);
  return { stdin, stdout, stderr };
}

function startOf(path, bytes) {
  const [file, buffer] = [openSync(path), Buffer.alloc(bytes)];
  const length = readSync(file, buffer);
  closeSync(file);
  return buffer.toString("utf8", 0, length);
}

/** Only the solution keeps its files open, since Windows cannot remove a folder that holds an open file. */
function startSolution({ stdin, stdout, stderr }) {
  const stdio = [openSync(stdin), openSync(stdout, "a"), openSync(stderr, "a")];
  child = spawn(command, args, { stdio, detached: HAS_GROUPS });
  child.on("error", ({ code }) => refuse(`Cannot run ${command}: ${code}.`));
  for (const file of stdio) closeSync(file);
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

function cleanUp() {
  endSolution();
  // A solution that has just been ended may take a moment to let go of its files.
  if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  folder = undefined;
}

/** Runs the solution on those files. Returns the kind of failure, unless it ends in time and with status 0. */
async function runSolution(files) {
  const isFull = (path) => statSync(path).size > MOST_KEPT;
  const deadline = performance.now() + 1000 * seconds;
  let isLate = false;
  startSolution(files);
  const watch = setInterval(() => {
    isLate = performance.now() > deadline;
    if (isLate || isFull(files.stdout)) endSolution();
    // This goes by the path, since Windows cannot truncate through a descriptor that appends.
    if (isFull(files.stderr)) truncateSync(files.stderr, MOST_SHOWN);
  }, WATCH_MS);
  const [status, signal] = await once(child, "exit");
  clearInterval(watch);
  endSolution();
  child = undefined;
  if (isFull(files.stdout)) return "too much output";
  if (isLate) return `no answer in ${seconds} s (--timeout allows more)`;
  return status === 0 ? undefined : `a crash (${signal ?? `status ${status}`})`;
}

/** The lines of the right answer: the hours, and for problem 2636 also the cells that melt in the last hour. */
function rightAnswer(rows) {
  const { hours, melted } = melt(rows, { sides });
  return sides === 1 ? [hours, melted.at(-1) ?? 0] : [hours];
}

/** If the solution fails on a grid, returns the grid with the kind of failure, and with any wrong answer. */
async function faultOn(rows) {
  const files = makeFiles(formatGrid(rows));
  const kind = await runSolution(files);
  const [stdout, stderr] = [startOf(files.stdout, MOST_KEPT).trim(), startOf(files.stderr, MOST_SHOWN)];
  cleanUp();
  if (kind) return { rows, stderr, kind };
  if (!stdout) return { rows, stderr, kind: "no output" };
  const lines = stdout.split("\n").map((line) => line.trim());
  if (lines.join("\n") === rightAnswer(rows).join("\n")) return undefined;
  return { rows, stderr, kind: "a wrong answer", answer: stdout.replace(/\s+/g, " ").slice(0, 200) };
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
    const warn = (message) => console.error(printable(`Warning: ${message}`));
    for (const { message } of grid.warnings) warn(`${file}: ${message}`);
    const rows = rowsOf(grid);
    if ([rows[0], rows.at(-1), rows.flatMap((row) => [row[0], row.at(-1)])].flat().includes(1)) {
      warn(`${file} has cheese on its edge. The problem promises none, so a right solution may fail on it.`);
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
  const grids = gridFiles.map(readGrid);
  for (const rows of grids.length > 0 ? grids : candidates()) {
    const fault = await faultOn(rows);
    if (fault) return { ...fault, file: gridFiles[grids.indexOf(rows)] };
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
  const { width, height, hours, times } = melt(rows, { sides, times: true });
  const cells = Array.from(times, (hour) => String(hour).padStart(String(hours).length));
  const lines = rowsOf({ width, height, data: cells }).map((row) => row.join(" "));
  console.log(`The melt hours are:\n${lines.join("\n")}\n`);
}

/** A line of text, without the codes that a terminal would act on. */
function printable(text) {
  return text.replace(/[^\P{C}\t]/gu, "\ufffd");
}

function report({ rows, kind, answer, stderr }) {
  console.log(formatGrid(rows));
  if (!hasCheese(rows)) console.log("A grid with no cheese is a case of its own. Look for cheese before each hour.\n");
  else if (Math.max(rows.length, rows[0].length) <= MOST_EXPLAINED) explain(rows);
  if (stderr) console.error(`The solution's stderr:\n${stderr.split(/\r?\n/).map(printable).join("\n")}`);
  const [hours, last] = rightAnswer(rows);
  const expected = sides === 1 ? `${hours} and ${last} on two lines` : hours;
  console.log(`Expected ${expected}, but got ${printable(answer ?? kind)}.`);
}

const found = await firstFault();
if (found) {
  if (gridFiles.length > 1) console.error(`The solution fails on ${printable(found.file)}.`);
  if (!found.file && !hasCheese(found.rows)) console.error("Every grid with cheese got the right answer.");
  report(await shrink(found));
  process.exitCode = 1;
} else {
  const tried = gridFiles.join(", ") || `square, wide or tall grids up to ${MOST} × ${MOST}`;
  console.log(`No disagreement on ${printable(tried)}.`);
}
