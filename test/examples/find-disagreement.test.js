// examples/find-disagreement.js, on solutions in the styles that people write them in.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatGrid, melt } from "cheese-melt";
import { describe, expect, onTestFinished, test } from "vitest";
import { flawedSolution as flawed, node, ROOT, run, SAMPLE_PATH, scratchFolder } from "../support/command.js";
import { drawn } from "../support/grids.js";

const folder = scratchFolder();
const solution = (name) => join(ROOT, "test/support/solutions", name);
const lacks = (program) => spawnSync(program, ["--version"]).status !== 0;
const check = (args, options) => node(["examples/find-disagreement.js", ...args], options);
const PASSED = { status: 0, stdout: expect.stringMatching(/^No disagreement/), stderr: "" };
const RING = drawn("......", ".###..", ".#.#..", ".###..", "......", "......");

function checkFrom(grid, args) {
  writeFileSync(join(folder, "mine.txt"), formatGrid(grid));
  return check(["--grid", join(folder, "mine.txt"), ...args]);
}

describe("a right solution passes", () => {
  test("on every grid, and no file is left behind", () => {
    const TMPDIR = mkdtempSync(join(folder, "tmp-"));
    expect(check(flawed(""), { env: { ...process.env, TMPDIR } })).toEqual(PASSED);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  const onSample = (...command) => check(["--grid", SAMPLE_PATH, "--timeout", "60", ...command]);

  test("in JavaScript that reads /dev/stdin", () => {
    expect(onSample(process.execPath, solution("dev-stdin.cjs"))).toEqual(PASSED);
  });

  test.each([
    ["writes 5 MB to stderr", "head -c 5000000 /dev/zero >&2 && echo 4"],
    ["opens /dev/stdout and /dev/stderr", "echo thinking >/dev/stderr && echo 4 >/dev/stdout"],
  ])("that %s", (_, script) => {
    expect(onSample("sh", "-c", script)).toEqual(PASSED);
  });

  test("under Windows' rules for open files, while its stderr is kept short", () => {
    const waitUntilShort = 'while [ "$(wc -c </dev/stderr)" -gt 2000000 ]; do sleep 0.01; done';
    const script = `head -c 5000000 /dev/zero >&2; ${waitUntilShort}; echo 4`;
    const env = { ...process.env, NODE_OPTIONS: "--import ./test/examples/windows-rules.js" };
    expect(check(["--grid", SAMPLE_PATH, "--timeout", "60", "sh", "-c", script], { env })).toEqual(PASSED);
  });

  test.skipIf(lacks("python3"))("in Python that opens /dev/stdin (needs python3)", () => {
    expect(onSample("python3", solution("dev-stdin.py"))).toEqual(PASSED);
  });

  test.skipIf(lacks("g++"))("in C++ that calls freopen (needs g++)", () => {
    expect(spawnSync("g++", [solution("freopen.cpp"), "-o", join(folder, "freopen")]).status).toBe(0);
    expect(onSample(join(folder, "freopen"))).toEqual(PASSED);
  });
});

describe("--sides 1 checks problem 2636", () => {
  const sample = ["--sides", "1", "--grid", "examples/sample-2636.txt"];
  const solving = (flaws) => flawed(flaws).toSpliced(1, 0, "-v", "problem=2636");

  test("a right solution passes on every grid, and so does the problem's own answer", () => {
    expect(check(["--sides", "1", ...solving("")])).toEqual(PASSED);
    expect(check([...sample, "printf", "3 \\r\\n5\\r\\n"])).toEqual(PASSED);
  });

  test.each(["3", "3 5", "3\\n4"])("the answer %j to its sample is wrong", (answer) => {
    expect(check([...sample, "printf", answer])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/two lines/),
    });
  });

  test("a wrong second line is shown with the melt hours of that rule", () => {
    const [grid, times, verdict] = check(["--sides", "1", ...solving("hoard")]).stdout.split("\n\n");
    expect(`${times}\n`).toBe(run(["--sides", "1", "--times", "-"], grid).stdout.replace("5 5", "The melt hours are:"));
    expect(verdict).toBe("Expected 2 and 1 on two lines, but got 2 5.\n");
  });
});

describe("taking holes for outside air", () => {
  test("is shown with the grid's sealed air, its hours and then the verdict", () => {
    const smallest = drawn(".....", "..#..", ".#.#.", ".###.", ".....");
    const { status, stdout } = checkFrom(smallest, [process.execPath, "examples/wrong-solution.js"]);
    const [grid, sealed, times, verdict] = stdout.split("\n\n");
    const { width, height, hours } = melt(grid);
    expect([status, width, height, verdict]).toEqual([1, 5, 5, `Expected ${hours}, but got ${hours - 1}.\n`]);
    expect(sealed).toMatch(/^Sealed air.*\n0 0 0 0 0\n[01 ]{9}\n0 1 \* 1 0\n[01 ]{9}\n0 0 0 0 0$/);
    expect(`${times}\n`).toBe(run(["--times", "-"], grid).stdout.replace("5 5", "The melt hours are:"));
  });

  test.each([
    ["with", (args) => checkFrom(RING, args)],
    ["without", check],
  ])("is not hidden by a wrong answer for the empty grid, %s --grid", (_, start) => {
    expect(start(flawed("holes,eager")).stdout).toMatch(/^5 5\n.*Sealed air.*\nExpected [1-9]/s);
  });

  test("is not shrunk into another kind of failure", () => {
    expect(checkFrom(RING, flawed("holes,small")).stdout).toMatch(/^6 6\n.*\nExpected \d, but got \d\.\n$/s);
  });
});

test("the empty grid is tried last, as a case of its own", () => {
  expect(check(flawed("eager"))).toEqual({
    status: 1,
    stdout: expect.stringMatching(/^5 5\n[0\s]+.*a case of its own.*\n\nExpected 0, but got 1\.\n$/),
    stderr: "Every grid with cheese got the right answer.\n",
  });
});

test.each([
  ["wide", "5 6", true],
  ["tall", "6 5", true],
  ["large", "5 100", false],
])("a crash on %s grids is found, and explained if the grid fits a terminal", (flaw, size, isExplained) => {
  const { status, stdout, stderr } = check(flawed(flaw));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/stderr:\nout of range/)]);
  expect(stdout).toMatch(RegExp(`^${size}\\n.*\\nExpected 1, but got a crash \\(status 3\\)\\.\\n$`, "s"));
  expect([melt(stdout).melted[0], stdout.includes("melt hours")]).toEqual([1, isExplained]);
});

const ONE_CELL = drawn(".....", ".....", "..#..", ".....", ".....");
test.each([
  [["--timeout", "0.05", "sleep", "2"], "no answer in 0.05 s (--timeout allows more)"],
  [["true"], "no output"],
  [["yes"], "too much output"],
  [["printf", "1\\n\\033[2J"], "1 \ufffd[2J"],
])("the verdict on %j is one plain line", (args, got) => {
  expect(checkFrom(ONE_CELL, args).stdout.split("\n").at(-2)).toBe(`Expected 1, but got ${got}.`);
});

describe("a solver behind a script", () => {
  const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout);

  /** The script starts a solver that never answers, and notes its id. */
  function start(flags, ending) {
    const TMPDIR = mkdtempSync(join(folder, "tmp-"));
    const own = mkdtempSync(join(folder, "script-"));
    const [grid, ids] = [join(own, "grid.txt"), join(own, "ids.txt")];
    writeFileSync(grid, formatGrid(ONE_CELL));
    writeFileSync(ids, "");
    const script = ["sh", "-c", `sleep 100 >/dev/null 2>&1 & echo $! >>"$0"; ${ending}`, ids];
    const args = ["examples/find-disagreement.js", "--grid", grid, ...flags, ...script];
    const checker = spawn(process.execPath, args, { cwd: ROOT, env: { ...process.env, TMPDIR }, stdio: "ignore" });
    const solvers = () => readFileSync(ids, "utf8").match(/\d+/g) ?? [];
    onTestFinished(() => {
      for (const pid of solvers().filter(isRunning)) process.kill(Number(pid));
    });
    return { checker, solvers, ended: once(checker, "exit"), TMPDIR };
  }

  test.each([
    ["a timeout", "wait", 1],
    ["the script", "echo 1", 0],
  ])("does not outlive %s", async (_, ending, status) => {
    const { solvers, ended } = start(["--timeout", status ? "1" : "60"], ending);
    expect([await ended, solvers().length]).toEqual([[status, null], 1]);
    await expect.poll(() => solvers().filter(isRunning)).toEqual([]);
  });

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])("does not outlive %s, and nor do its files", async (signal) => {
    const { checker, solvers, ended, TMPDIR } = start(["--timeout", "60"], "wait");
    await expect.poll(() => solvers().filter(isRunning)).toHaveLength(1);
    checker.kill(signal);
    expect(await ended).toEqual([null, signal]);
    expect(readdirSync(TMPDIR)).toEqual([]);
    await expect.poll(() => solvers().filter(isRunning)).toEqual([]);
  });
});

test("a solution's stderr keeps its lines and tabs, and no other control code", () => {
  const { stderr } = checkFrom(ONE_CELL, ["sh", "-c", "printf 'a\\rb\\vc\\fd\\te\\r\\nf' >&2"]);
  expect(stderr).toBe("The solution's stderr:\na\ufffdb\ufffdc\ufffdd\te\nf\n");
});

test("control codes in a name do not reach the terminal", () => {
  const [name, shown] = ["a\x1b[2J\r\nb", "a\ufffd[2J\ufffd\ufffdb"];
  writeFileSync(join(folder, name), formatGrid(ONE_CELL));
  expect(check(["--grid", join(folder, name), "echo", "1"]).stdout).toContain(shown);
  for (const args of [[name], ["--grid", name, "echo"]]) {
    expect(check(args).stderr.split("\n")).toEqual([
      expect.stringContaining(shown),
      expect.stringMatching(/^Usage/),
      "",
    ]);
  }
});

test("--grid tries no other grid, and warns of cheese on the edge, which the problem rules out", () => {
  expect(checkFrom(drawn("...", "..#", "..."), ["echo", "1"])).toEqual({
    status: 0,
    stdout: expect.stringMatching(/mine\.txt/),
    stderr: expect.stringMatching(/mine\.txt has cheese on its edge/),
  });
});

test("every --grid is checked, and the one that fails is named", () => {
  const [quick, slow] = [join(folder, "quick.txt"), SAMPLE_PATH];
  writeFileSync(quick, formatGrid(ONE_CELL));
  const failed = { status: 1, stderr: `The solution fails on ${slow}.\n` };
  expect(check(["--grid", slow, "--grid", quick, "echo", "1"])).toMatchObject(failed);
  expect(check(["--grid", quick, "--grid", slow, "echo", "1"])).toMatchObject(failed);
  expect(check(["--grid", quick, "--grid", slow, ...flawed("")]).stdout).toBe(
    `No disagreement on ${quick}, ${slow}.\n`,
  );
});

describe("the checker's own trouble does not have the status of a disagreement", () => {
  test("a missing temporary folder", () => {
    expect(check(flawed(""), { env: { ...process.env, TMPDIR: join(folder, "missing") } })).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^Cannot make a temporary folder in .*missing: ENOENT\. Set TMPDIR/),
    });
  });

  test("a temporary folder that is emptied during a run", () => {
    const TMPDIR = mkdtempSync(join(folder, "tmp-"));
    const { status, stderr } = check(["sh", "-c", 'rm -r "$0"/find-*', TMPDIR], { env: { ...process.env, TMPDIR } });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^The check could not go on: ENOENT/)]);
  });
});

test.each([
  [[]],
  [["--sides", "3", "awk"]],
  [["--sides", "1", "--sides", "2", "awk"]],
  [["--timeout", "1", "--timeout", "2", "awk"]],
  [["--grid", "no-such-grid", "--grid", SAMPLE_PATH, "echo", "4"]],
  [["--help"]],
  [["./no-such-solution"]],
  [["--grid", "no-such-grid", "awk"]],
  [["--timeout", "0", "awk"]],
  [["--timeout", "5s", "awk"]],
])("it gives its usage for %j", (args) => {
  expect(check(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/^.*\nUsage: .*\n$/) });
});
