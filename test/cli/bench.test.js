// The bench command: one grid or many, with or without a user's own solver.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { expect, test } from "vitest";
import { COMMAND, node, run, SAMPLE, SAMPLE_PATH, scratchFolder } from "../support/command.js";

const folder = scratchFolder();
/** A timing goes on for rounds of a fixed length, so a clock that runs fast cuts it short. */
const FAST_CLOCK =
  "data:text/javascript,const now = performance.now.bind(performance); performance.now = () => 20 * now()";
const hurried = (args, input) => node(["--import", FAST_CLOCK, COMMAND, ...args], { input });
const bench = (args, input) => hurried(["bench", ...(args.includes("--time") ? [] : ["--time", "0"]), ...args], input);
const moduleOf = (name, text) => {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
};

test("bench compares the kernel with the baseline", () => {
  expect(run(["bench", "-", "--time", "0"], SAMPLE)).toEqual({
    status: 0,
    stdout: expect.stringMatching(/4 hours\nkernel .*\nbaseline .*\nspeedup /),
    stderr: "",
  });
  expect(JSON.parse(hurried(["bench", SAMPLE_PATH, "--json"]).stdout)).toMatchObject({
    cells: 72,
    hours: 4,
    speedup: expect.any(Number),
    speedupRange: [expect.any(Number), expect.any(Number)],
    version: run(["--version"]).stdout.trim(),
    runtime: `Node ${process.versions.node}`,
    cpu: expect.stringMatching(/\w/),
    width: 9,
    height: 8,
    sides: 2,
    times: false,
    grid: SAMPLE_PATH,
    date: expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/),
  });
  const generated = hurried(["bench", "--kind", "solid", "--size", "12x8", "--sides", "1", "--time", "0", "--json"]);
  expect(JSON.parse(generated.stdout)).toMatchObject({ cells: 96, hours: 3, sides: 1, grid: "solid, seed 1" });
  const noise = hurried("bench --kind noise --size 40 --seed 3 --density 0.9 --times --time 0 --json".split(" "));
  const { hours } = melt(generateGrid("noise", { width: 40, height: 40, seed: 3, density: 0.9 }));
  expect(JSON.parse(noise.stdout)).toMatchObject({ hours, times: true, grid: "noise, seed 3, density 0.9" });
});

test("races a module on a file, and gives it only the size and the cells", () => {
  const rival = moduleOf(
    "a #1.cjs",
    'module.exports = (grid) => Object.keys(grid).join() === "width,height,data" && 4',
  );
  expect(bench(["-", "--rival", rival], SAMPLE)).toEqual({
    status: 0,
    stdout: expect.stringMatching(/\nspeedup .*\nrival +[\d.]+ ms .*\nspeedup .*over the rival\ncheese-melt .*\n$/),
    stderr: "",
  });
});

test("with --times, a rival must give them too", () => {
  const { times } = melt(SAMPLE, { times: true });
  const race = (answer) =>
    bench([SAMPLE_PATH, "--times", "--rival", moduleOf("times.mjs", `export default () => (${answer});`)]);
  expect(race(`{ hours: 4, times: [${times}] }`)).toMatchObject({ status: 0, stderr: "" });
  expect(race("4")).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(/return \{ hours, times \}/) });
});

test("a closed pipe is not put down to the rival", async () => {
  const rival = moduleOf("right.mjs", "export default () => 4;");
  const child = spawn(process.execPath, ["--import", FAST_CLOCK, COMMAND, "bench", "-", "--rival", rival]);
  await once(child.stdout.destroy(), "close");
  child.stdin.end(SAMPLE);
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([status, stderr.join("")]).toEqual([0, ""]);
});

test.each([
  ["--threshold 50", 1],
  ["--threshold 150", 3],
  ["--threshold 250 --invert", 0],
])("reads a picture with %s", (flags, hours) => {
  const picture = "P2 3 3 255 100 100 100 100 0 100 100 100 100\n";
  expect(JSON.parse(bench(["-", "--json", ...flags.split(" ")], picture).stdout)).toMatchObject({ hours });
});

test("takes what TypeScript compiles to CommonJS, and ends though the rival keeps a timer", () => {
  const rival = moduleOf("compiled.cjs", "setInterval(() => {}, 1000); exports.default = () => 4;");
  expect(bench([SAMPLE_PATH, "--rival", rival])).toMatchObject({ status: 0, stdout: expect.stringMatching(/rival/) });
});

test.each([
  ["missing.mjs", undefined, /cannot load .*missing\.mjs: no such file or directory/],
  ["named.mjs", "export const solve = () => 4;", /named\.mjs has no function to call.*default export/],
  ["broken.mjs", "export default (", /cannot load .*broken\.mjs: Unexpected end/],
  ["reads.cjs", 'exports.a = require("fs").readFileSync("input.txt");', /cannot load .*input\.txt.*reads\.cjs:1\)/],
  ["judge.cjs", "console.log(4); process.exit();", /no function to call.*standard input.*docs\/recipes\.md/],
  ["é (1).mjs", "export default (grid) =>\n  grid[0][0];", /racing the rival .*'0'\) \(\S*\/é \(1\)\.mjs:2\)$/],
  ["rejects.cjs", 'module.exports = async () => {\n\n  JSON.parse("{"); };', /JSON.* \(\S*rejects\.cjs:3\)$/],
  ["exits.mjs", "export default () =>\n  process.exit(0);", /exits\.mjs ended the process.* \(\S*exits\.mjs:2\)/],
  ["leaves.mjs", "export default () => 4; process.exit();", /leaves\.mjs ended the process/],
  ["silent.mjs", "export default () => new Promise(() => {});", /never settled/],
  [
    "wrong.mjs",
    "export default () => 5;",
    /sample-2638\.txt, 9 × 8: the rival gave 5 hours.* is 4, so it was not timed$/,
  ],
  ["throws.mjs", 'export default () => { throw "no\\x1b[2J"; };', /racing the rival .*: no\ufffd\[2J/],
])("says in one line what is wrong with %s", (name, text, message) => {
  const { status, stdout, stderr } = bench([SAMPLE_PATH, "--rival", text ? moduleOf(name, text) : join(folder, name)]);
  expect([status, stdout, stderr.split("\n")]).toEqual([1, "", [expect.stringMatching(message), ""]]);
});

test.each([
  ["at once", 'readFileSync(0, "utf8").match(/\\d+/)[0]'],
  ["as a stream", '(await process.stdin.toArray()).join("").match(/\\d+/)[0]'],
])("does not wait for a module that reads standard input %s as it loads", async (_, reading) => {
  const text = `import { readFileSync } from "node:fs"; const input = ${reading}; export default () => 4;`;
  const args = [COMMAND, "bench", SAMPLE_PATH, "--rival", moduleOf("waits.mjs", text)];
  // This leaves the command's standard input open, as a terminal does.
  await expect(promisify(execFile)(process.execPath, args, { timeout: 60_000 })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^.*waits\.mjs.*does not read standard input.*"Race your own solver".*\n$/),
  });
});

test("leaves a rival the standard input that was redirected to it", () => {
  const text = 'const hours = +require("fs").readFileSync(process.stdin.fd, "utf8"); module.exports = () => hours;';
  const args = [
    "--import",
    FAST_CLOCK,
    COMMAND,
    "bench",
    SAMPLE_PATH,
    "--time",
    "0",
    "--rival",
    moduleOf("fed.cjs", text),
  ];
  const stdin = openSync(moduleOf("hours.txt", "4"));
  expect(node(args, { stdio: [stdin, "pipe", "pipe"] })).toMatchObject({ status: 0, stderr: "" });
  closeSync(stdin);
});

test("prints an aligned Markdown table with a geomean, and its progress on a terminal", () => {
  const flags = "bench --time 0 --size 20,30x10 --kind noise --rival examples/usual-solution.js".split(" ");
  const { stdout, stderr } = node(["--import", `${FAST_CLOCK}; process.stderr.isTTY = true`, COMMAND, ...flags]);
  const [table, foot] = stdout.split("\n\n");
  const [head, dashes, ...rows] = table.split("\n").map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const hoursOf = (width, height) => String(melt(generateGrid("noise", { width, height })).hours);
  expect(head.join()).toBe(
    "kind,size,hours,kernel ms,Mcells/s,baseline ms,Mcells/s,speedup,rival ms,Mcells/s,over the rival",
  );
  expect(dashes.join()).toMatch(/^-+(,-+:){10}$/);
  expect(rows.map((row) => row.slice(0, 3))).toEqual([
    ["noise", "20 × 20", hoursOf(20, 20)],
    ["noise", "30 × 10", hoursOf(30, 10)],
    ["geomean", "", ""],
  ]);
  for (const column of [4, 6, 7, 9, 10]) {
    // Each figure is rounded to a tenth, or finer.
    const [first, second, mean] = rows.map((row) => Number.parseFloat(row[column]));
    expect(mean + 0.05).toBeGreaterThanOrEqual(Math.sqrt(Math.max(0, first - 0.05) * Math.max(0, second - 0.05)));
    expect(mean - 0.05).toBeLessThanOrEqual(Math.sqrt((first + 0.05) * (second + 0.05)));
  }
  expect(new Set(table.split("\n").map(({ length }) => length)).size).toBe(1);
  expect(foot).toMatch(/^2 sides, seed 1, density 0.5; .*cheese-melt/);
  expect(stderr).toMatch(/timing grid 1 of 2.*timing grid 2 of 2/s);
});

test.each([
  ["--kind solid,comb --size 8 --size 9", ["solid 8", "solid 9", "comb 8", "comb 9"]],
  ["--kind all --size 7", ["solid 7", "noise 7", "swiss 7", "rings 7", "comb 7", "maze 7"]],
])("%s --json gives an object on each line", (flags, expected) => {
  const lines = bench([...flags.split(" "), "--json"])
    .stdout.trim()
    .split("\n")
    .map(JSON.parse);
  expect(lines.map(({ grid, width }) => `${grid.split(",")[0]} ${width}`)).toEqual(expected);
});

test.each([
  ["--kind solid,brie --size 8", 2, /one of solid.*"brie"/],
  ["--size 8 --time 1e999 --rival examples/usual-solution.js", 2, /^cheese-melt: time must be/],
  ["--size 8 --invert", 2, /for a picture, so they need a file/],
  ["--size 8,", 2, /the size must be/],
  ["--size 4,096", 2, /comma separates two sizes/],
  ["--size 8,40000", 1, /40000 × 40000 is too large/],
])("%s is refused before any grid is timed", (flags, status, message) => {
  expect(bench(flags.split(" "))).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
});
