import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { formatGrid, gridAt, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { describe, expect, test } from "vitest";
import { COMMAND, ROOT, run, SAMPLE, SAMPLE_PATH, scratchFolder } from "../support/command.js";
import { asRawPbm } from "../support/forms.js";
import { drawn } from "../support/grids.js";
import { gridAsPng, writePng } from "../support/png.js";

const printed = (stdout) => ({ status: 0, stdout, stderr: "" });
const timed = melt(SAMPLE, { times: true });

test("prints what a judge expects, from stdin or a file", () => {
  expect(run([], SAMPLE)).toEqual(printed("4\n"));
  expect(run(["-"], SAMPLE)).toEqual(printed("4\n"));
  expect(run([SAMPLE_PATH])).toEqual(printed("4\n"));
  expect(run(["examples/sample-2636.txt", "--sides", "1", "--last"])).toEqual(printed("3\n5\n"));
  expect(run(["--last"], "1 2\n0 0\n")).toEqual(printed("0\n0\n"));
});

test("--json, --at, --version and --help", () => {
  expect(run(["--json"], SAMPLE)).toEqual(printed('{"width":9,"height":8,"hours":4,"melted":[10,5,4,2]}\n'));
  expect(run(["--at", "0"], SAMPLE)).toEqual(printed(SAMPLE));
  expect(run(["--at=2"], SAMPLE)).toEqual(printed(formatGrid(gridAt(timed, 2))));
  expect(run(["--version"])).toEqual(printed(`${JSON.parse(readFileSync(join(ROOT, "package.json"))).version}\n`));
  expect(run(["generate", "--help"])).toEqual(
    printed(expect.stringMatching(/Usage:.*\n {2}--seed N .*\n {2}--density P /s)),
  );
});

test("a warning goes to stderr, and the answer stands", () => {
  expect(run([], `${SAMPLE}4\n`)).toEqual({
    status: 0,
    stdout: "4\n",
    stderr: expect.stringMatching(/warning: line 10/),
  });
});

test("images come by stdin, and --invert and --threshold apply", () => {
  const frame = drawn("#####", "#...#", "#...#", "#...#", "#####");
  const greys = writePng({ width: 3, height: 1, pixel: (x) => [[40, 120, 40][x]] });
  expect(run([], gridAsPng(parseGrid(SAMPLE)))).toEqual(printed("4\n"));
  expect(run(["--last"], gridAsPng(frame))).toEqual(printed("3\n1\n"));
  expect(run([], asRawPbm(frame)).stderr).toMatch(/warning: most of this PBM's edge is 1.* Give --invert to/);
  expect(run([], greys).stderr).toMatch(/warning: .* Give --invert and --threshold \d+ to melt the light ones.\n$/);
  expect(run(["--invert", "--last"], gridAsPng(frame))).toEqual(printed("3\n1\n"));
  expect(run(["--invert", "--last"], asRawPbm(frame))).toEqual(printed("3\n1\n"));
  expect(run(["--threshold", "100", "--at", "0"], greys)).toEqual(printed("1 3\n1 0 1\n"));
});

test.each([
  [1, /line 3, column 1: 2 rows declared, 1 found/, [], "2 2\n0 1\n"],
  [1, /no grid/, [], ""],
  [1, /cannot read missing.txt: no such file/, ["missing.txt"]],
  [1, /cannot read examples: .*directory/, ["examples"]],
  [1, /PNG is damaged/, [], gridAsPng(drawn("#")).subarray(0, 40)],
  [1, /cannot write .*no such file/, ["--heatmap", "missing/out.png"], SAMPLE],
  [2, /Unknown option '--side'/, ["--side", "1"]],
  [2, /--sides must be 1 or 2/, ["--sides", "3"]],
  [2, /--at must be a whole number/, ["--at", "1.5"]],
  [2, /--at must be a whole number of hours, not "-1"/, ["--at", "-1"]],
  [2, /forget to specify the option argument for '--heatmap'/, ["--heatmap", "--json"]],
  [2, /argument missing/, ["--at"]],
  [2, /only one/, ["--json", "--at", "1"]],
  [2, /too many/, ["bench", "a.txt", "b.txt"]],
  [2, /take one file/, ["a.txt", "b.txt", "--at", "1"]],
  [2, /take one file/, ["a.txt", "b.txt", "--times", "-"]],
  [2, /take one file/, ["a.txt", "b.txt", "--heatmap", "h.png"]],
  [2, /only once/, ["-", "-"]],
  [2, /do not go with a file/, ["bench", "a.txt", "--seed", "9"]],
  [2, /threshold must be/, ["--threshold", "999"]],
  [2, /for pictures, but this is text\. Leave it out/, ["--invert"], SAMPLE],
  [2, /kind and a size/, ["generate", "solid"]],
  [2, /kind must be one of/, ["generate", "brie", "5"]],
  [2, /from 1 to 65535/, ["generate", "solid", "65536x2"]],
  [2, /density/, ["generate", "noise", "5", "--density", "2"]],
  [2, /do not go with a file/, ["bench", "a.txt", "--size", "9"]],
  [2, /text, pbm, npy, png/, ["generate", "noise", "5", "--format", "gif"]],
])("exits with %i, and says %s", (status, message, args, input) => {
  const outcome = run(args, input);
  expect(outcome).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(outcome.stderr).not.toMatch(/^\s+at /m);
});

test("generate prints the library's grid, as text or PBM", () => {
  const args = ["generate", "noise", "301x250", "--seed", "5", "--density", "0.7"];
  const grid = generateGrid("noise", { width: 301, height: 250, seed: 5, density: 0.7 });
  expect(run(args)).toEqual(printed(formatGrid(grid)));
  expect(formatGrid(parseGrid(run([...args, "--format", "pbm"], "", { binary: true }).stdout))).toBe(formatGrid(grid));
});

test("a seed may be negative", () => {
  const grid = generateGrid("noise", { width: 9, height: 9, seed: -1 });
  expect(run(["generate", "noise", "9", "--seed", "-1"])).toEqual(printed(formatGrid(grid)));
});

test.each([[["@"]], [["--@"]], [["--heatmap", "@/x.png"]], [["--heatmap", "x.@", "@"]], [["bench", "@"]]])(
  "escape codes in %j do not reach the terminal",
  (args) => {
    const { stderr } = run(args.map((arg) => arg.replace("@", "a\x1b[2J\x9b\rb")));
    expect(stderr).toContain("a\ufffd[2J\ufffd\ufffdb");
    expect(stderr).not.toMatch(/[^\P{C}\n]/u);
  },
);

test("generate pipes into the command", async () => {
  const generate = spawn(process.execPath, [COMMAND, "generate", "solid", "4096"]);
  const solve = spawn(process.execPath, [COMMAND], { stdio: [generate.stdout, "pipe", "inherit"] });
  expect(await text(solve.stdout)).toBe("4093\n");
});

test("a closed pipe is quiet", async () => {
  const generate = spawn(process.execPath, [COMMAND, "generate", "solid", "65535"]);
  await once(generate.stdout, "data");
  generate.stdout.destroy();
  expect(await Promise.all([text(generate.stderr), once(generate, "exit")])).toEqual(["", [0, null]]);
});

test("bad input ends the command though stdin stays open", async () => {
  const solve = spawn(process.execPath, [COMMAND]);
  solve.stdin.write(SAMPLE.replace("1 1", "1 2"));
  expect(await once(solve, "exit")).toEqual([1, null]);
});

test("on a terminal, slow work shows a bar, and Ctrl-C ends it", async () => {
  const asTerminal = "data:text/javascript,process.stderr.isTTY=true";
  const solve = spawn(process.execPath, ["--import", asTerminal, COMMAND]);
  solve.stdin.on("error", () => {}).write("60000 3\n");
  const feeding = setInterval(() => solve.stdin.write("0 1 0\n"), 10);
  // Until the size has been read, the bar only counts rows.
  let shown = "";
  solve.stderr.on("data", (chunk) => (shown += chunk));
  await expect.poll(() => shown, { timeout: 60_000 }).toMatch(/reading \[[#-]+\] \d+%/);
  clearInterval(feeding);
  solve.kill("SIGINT");
  expect(await once(solve, "exit")).toEqual([null, "SIGINT"]);
});

describe("many files", () => {
  const cwd = scratchFolder();
  const files = { "a.txt": SAMPLE, "bad.txt": "0 1\n0 2\n0 0\n", "odd\t\x9b.txt": "1 1\n1\nmore\n" };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);

  test("get a line each, and a bad one stops no other", () => {
    const { status, stdout, stderr } = run(["missing.txt", ...Object.keys(files), "-"], "1 1 1", { cwd });
    expect([status, stdout]).toEqual([1, "4\ta.txt\n1\todd\ufffd\ufffd.txt\n1\t-\n"]);
    expect(stderr.trim().split("\n")).toEqual([
      expect.stringMatching(/^cheese-melt: cannot read missing\.txt/),
      expect.stringMatching(/^cheese-melt: bad\.txt: line 2/),
      expect.stringMatching(/^cheese-melt: odd..\.txt: warning: line 3/),
    ]);
  });

  test("take --last and --json", () => {
    expect(run(["a.txt", "a.txt", "--last"], "", { cwd })).toEqual(printed("4\t2\ta.txt\n".repeat(2)));
    const { stdout } = run(["a.txt", "odd\t\x9b.txt", "--json"], "", { cwd });
    expect(stdout).not.toContain("\x9b");
    expect(stdout.trim().split("\n").map(JSON.parse)).toEqual([
      { file: "a.txt", width: 9, height: 8, hours: 4, melted: [10, 5, 4, 2] },
      {
        file: "odd\t\x9b.txt",
        width: 1,
        height: 1,
        hours: 1,
        melted: [1],
        warnings: [{ line: 3, message: expect.any(String) }],
      },
    ]);
  });
});
