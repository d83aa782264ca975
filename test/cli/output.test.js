// What the command writes, and how it ends when it cannot.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { formatGrid, gridAt, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { encodeGrid, heatmapPng } from "cheese-melt/png";
import { beforeEach, describe, expect, test } from "vitest";
import { COMMAND, node, run, SAMPLE, scratchFolder } from "../support/command.js";
import { rowsOf, same } from "../support/grids.js";
import { gridAsPng } from "../support/png.js";

const scratch = scratchFolder();
const swiss = generateGrid("swiss", { width: 45, height: 30 });
const text = formatGrid(swiss);
const timed = melt(swiss, { times: true });
const hourRows = rowsOf({ ...timed, data: timed.times });
let folder;
beforeEach(() => {
  folder = mkdtempSync(join(scratch, "case-"));
});
const path = (name) => join(folder, name);
const inShell = (script, input) =>
  spawnSync("sh", ["-c", script, process.execPath, COMMAND], { cwd: folder, input, encoding: "utf8" });

const FORMATS = ["text", "pbm", "npy", "png"];
const encoded = (grid, format) => Buffer.concat([...encodeGrid(grid, format)]);

test.each([[[]], [["--heatmap", "h.png"]], [["--times", "t.csv"]]])("--at prints each format, beside %j", (others) => {
  for (const format of FORMATS) {
    const { stdout } = run(["--force", "--at", "5", "--format", format, ...others], text, {
      cwd: folder,
      binary: true,
    });
    expect(stdout).toEqual(encoded(gridAt(timed, 5), format));
  }
});

test.each(FORMATS)("generate prints %s, which the command reads", (format) => {
  const { stdout } = run(["generate", "swiss", "45x30", "--format", format], "", { binary: true });
  expect(stdout).toEqual(encoded(swiss, format));
  expect(run(["--at", "0"], stdout)).toEqual({ status: 0, stdout: text, stderr: "" });
});

test.each([[["generate", "solid", "3"]], [["--at", "0"]]])("%j prints only text to a terminal", (args) => {
  const onTerminal = (format) =>
    node(["--import", "data:text/javascript,process.stdout.isTTY=true", COMMAND, ...args, "--format", format], {
      input: "000\n010\n000\n",
    });
  expect(onTerminal("text")).toMatchObject({ status: 0, stdout: "3 3\n0 0 0\n0 1 0\n0 0 0\n" });
  for (const format of ["pbm", "npy", "png"]) {
    expect(onTerminal(format)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(`> grid.${format}`) });
  }
});

test("--times writes .npy and .csv, or prints aligned columns", () => {
  for (const name of ["t.npy", "t.csv"]) expect(run(["--times", path(name)], text).stdout).toBe(`${timed.hours}\n`);
  const npy = readFileSync(path("t.npy"));
  expect(npy.toString("latin1", 0, 128)).toMatch(
    /^\x93NUMPY.{4}\{'descr': '<u2', 'fortran_order': False, 'shape': \(30, 45\), \} +\n$/s,
  );
  expect([npy.readUInt16LE(8), npy.subarray(128)]).toEqual([118, Buffer.from(timed.times.buffer)]);
  expect(readFileSync(path("t.csv"), "utf8")).toBe(`${hourRows.join("\n")}\n`);
  const aligned = hourRows.map((row) => `${row.map((hour) => String(hour).padStart(2)).join(" ")}\n`);
  expect(run(["--times", "-"], text).stdout).toBe(`30 45\n${aligned.join("")}`);
});

test("the hours of a grid with no air read back with --mask, which the error names", () => {
  const solid = "111\n111\n111\n";
  run(["--times", path("t.npy")], solid);
  expect(run([path("t.npy")])).toMatchObject({ status: 1, stderr: expect.stringMatching(/no 0.*mask option/) });
  expect(run([path("t.npy"), "--mask", "--at", "0"])).toEqual(run(["--at", "0"], solid));
});

test("a melt of text loads no PNG code", () => {
  const hook =
    'export const resolve = (name, context, next) => (/^(crc-32|pako)$/.test(name) ? next("?") : next(name))';
  const register = `import { register } from "node:module"; register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});`;
  const withoutPng = (...args) =>
    node(["--no-deprecation", "--import", `data:text/javascript,${encodeURIComponent(register)}`, COMMAND, ...args], {
      input: SAMPLE,
      cwd: folder,
    });
  expect(withoutPng()).toEqual({ status: 0, stdout: "4\n", stderr: "" });
  expect(withoutPng("--heatmap", "h.png").status).toBe(1);
});

test("a streamed heatmap of many chunks is the library's", () => {
  const noise = generateGrid("noise", { width: 900, height: 800, density: 0.7 });
  run(["--heatmap", path("h.png")], formatGrid(noise));
  expect(same(new Uint8Array(readFileSync(path("h.png"))), heatmapPng(melt(noise, { times: true })))).toBe(true);
});

test.each([
  [1, /line 1.*2\^30.*--at alone/, ["--times", "t.npy"], "40000 40000\n"],
  [1, /line 1.*2\^30/, ["--at", "1", "--heatmap", "h.png"], "40000 40000\n"],
  [1, /40000 rows declared/, ["--at", "1"], "40000 40000\n"],
  [1, /40000 rows declared/, ["--heatmap", "h.png"], "40000 40000\n"],
  [2, /\.npy file, a \.csv file or -/, ["--times", "t.txt"]],
  [2, /only one/, ["--times", "-", "--json"]],
  [2, /--format is for/, ["--format", "pbm"]],
  [2, /--times takes one value, but is given twice/, ["--times", "a.csv", "--times=b.csv"]],
  [2, /--sides takes one value/, ["--sides", "1", "--sides", "2"]],
  [2, /same file/, ["--times", "t.npy", "--heatmap", "./t.npy"]],
])("exits with %i, says %s, and writes nothing", (status, message, args, input = SAMPLE) => {
  expect(run(args, input, { cwd: folder })).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual([]);
});

test("--times never overwrites the input, and --heatmap points to it", () => {
  writeFileSync(path("grid.csv"), SAMPLE);
  expect(run([path("grid.csv"), "--times", path("grid.csv")]).status).toBe(2);
  expect(run(["--heatmap", path("t.npy")], SAMPLE)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning.*PNG.*--times/),
  });
});

describe("saving harms no file", () => {
  const save = (name) => run(["--force", "--heatmap", name], SAMPLE, { cwd: folder });
  const picture = Buffer.from(heatmapPng(melt(SAMPLE, { times: true })));

  test.each([
    ["--heatmap", "a.png"],
    ["--times", "a.csv"],
  ])("%s replaces %s only with --force, and says so before it reads", (flag, name) => {
    writeFileSync(path(name), "old");
    const refused = run([flag, name, "missing.txt"], "", { cwd: folder });
    expect(refused).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/exists.*--force/) });
    expect(readFileSync(path(name), "utf8")).toBe("old");
    expect(run([flag, name, "--force"], SAMPLE, { cwd: folder }).status).toBe(0);
    expect(readFileSync(path(name), "utf8")).not.toBe("old");
  });

  test("a file that is made while the grid is read is kept too", () => {
    const { status, stderr } = inShell(
      'mkfifo in; (exec 3> in; echo old > t.csv; echo 1 >&3) & "$0" "$1" in --times t.csv',
    );
    expect([status, stderr, readFileSync(path("t.csv"), "utf8")]).toEqual([
      1,
      expect.stringMatching(/--force/),
      "old\n",
    ]);
  });

  test("devices and pipes need no flag", () => {
    const script = 'mkfifo p; cat p > got.png & "$0" "$1" --heatmap p --times /dev/null && wait';
    expect(inShell(script, SAMPLE)).toMatchObject({ status: 0, stdout: "4\n", stderr: "" });
    expect([readFileSync(path("got.png")), statSync(path("p")).isFIFO()]).toEqual([picture, true]);
    expect(inShell('"$0" "$1" --times /dev/fd/3 3> t.txt', "1 1 1").status).toBe(0);
    expect(readFileSync(path("t.txt"), "utf8")).toBe("1,1,1\n");
  });

  test("a link to a file of another kind is refused", () => {
    writeFileSync(path("notes.txt"), "notes");
    symlinkSync("notes.txt", path("out.png"));
    expect(save("out.png")).toMatchObject({ status: 2, stderr: expect.stringMatching(/overwrite .*notes\.txt/) });
    expect(readFileSync(path("notes.txt"), "utf8")).toBe("notes");
  });

  /** Saves with some of node:fs replaced. */
  const saveWith = (patch, ...args) => {
    const module = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module"; ${patch}; syncBuiltinESMExports();`;
    return node(["--import", `data:text/javascript,${encodeURIComponent(module)}`, COMMAND, ...args], { cwd: folder });
  };

  test("files whose inode numbers differ only past 2^53 are told apart", () => {
    for (const name of ["in.txt", "out.png"]) writeFileSync(path(name), SAMPLE);
    const patch = `const { statSync } = fs;
      fs.statSync = (name, options) => {
        const ino = 2n ** 60n + BigInt(name.endsWith(".png"));
        return Object.assign(statSync(name, options), { ino: options?.bigint ? ino : Number(ino) });
      }`;
    expect(saveWith(patch, "in.txt", "--force", "--heatmap", "out.png").status).toBe(0);
    expect(readFileSync(path("out.png"))).toEqual(picture);
  });

  test("a drive on which the native realpath fails is written to", () => {
    writeFileSync(path("in.txt"), SAMPLE);
    const patch = 'fs.realpathSync.native = () => { throw new Error("EISDIR"); }';
    expect(saveWith(patch, "in.txt", "--heatmap", "out.png").status).toBe(0);
    expect(readFileSync(path("out.png"))).toEqual(picture);
  });

  test("links are followed, though nothing is at their end", () => {
    mkdirSync(path("a/b"), { recursive: true });
    symlinkSync("a/b", path("deep"));
    symlinkSync("deep/../next.png", path("out.png"));
    symlinkSync("last.png", path("a/next.png"));
    expect(save("out.png").status).toBe(0);
    expect([readFileSync(path("a/last.png")), lstatSync(path("out.png")).isSymbolicLink()]).toEqual([picture, true]);
  });

  test.each([0o600, 0o666])("a file keeps its mode, %o", (mode) => {
    writeFileSync(path("out.png"), "old");
    chmodSync(path("out.png"), mode);
    save("out.png");
    expect([readFileSync(path("out.png")), statSync(path("out.png")).mode & 0o777]).toEqual([picture, mode]);
  });

  test.each([
    ["kept.png", /read-only/],
    ["new/", /directory/],
    ["loop.png", /symbolic links/],
  ])("%s is refused", (name, cause) => {
    writeFileSync(path("kept.png"), "old", { mode: 0o444 });
    symlinkSync("loop.png", path("loop.png"));
    expect(save(name)).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(cause) });
    expect([readdirSync(folder), readFileSync(path("kept.png"), "utf8")]).toEqual([["kept.png", "loop.png"], "old"]);
  });

  test("the longest name that is legal can be written", () => {
    const name = `${"치".repeat(83)}.csv`;
    expect([run(["--times", name], SAMPLE, { cwd: folder }).stderr, readdirSync(folder)]).toEqual(["", [name]]);
  });
});

test.each(["generate solid 23 > f", "--json > f", "--at 0 > f", "--times - > f", "--times f.csv", "--heatmap f.png"])(
  "a short write is status 1: %s",
  (args) => {
    const { status, stderr } = inShell(
      `ulimit -f 1; "$0" "$1" ${args}`,
      formatGrid(generateGrid("solid", { width: 700, height: 9 })),
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot write.*too large/)]);
    expect(readdirSync(folder).filter((name) => name !== "f")).toEqual([]);
  },
);

test("--times /dev/stdout is whole, and then comes the answer, where the shell sends both to a file", () => {
  inShell('"$0" "$1" --times /dev/stdout > f', "1 3\n0 1 0\n");
  expect(readFileSync(path("f"), "utf8")).toBe("0,1,0\n1\n");
});

test("a file that is named like a member of every object is a file like any other", () => {
  writeFileSync(path("constructor"), "");
  expect(run(["--heatmap", "constructor"], SAMPLE, { cwd: folder }).stderr).toMatch(/exists.*--force/);
});

test("an error on a named pipe ends the command though the writer stays", async () => {
  execFileSync("mkfifo", [path("pipe")]);
  const solve = spawn(process.execPath, [COMMAND, path("pipe")]);
  const writer = await open(path("pipe"), "w");
  await writer.write(SAMPLE.replace("1 1", "1 2"));
  expect(await once(solve, "exit")).toEqual([1, null]);
  await writer.close();
});

test("a directory on standard input is named", () => {
  expect(node([COMMAND], { stdio: [openSync(folder), "pipe", "pipe"] })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/directory/),
  });
});

test.each([
  ["a file that is being saved", ["--times", "t.csv"], () => readdirSync(folder).some((name) => name.startsWith("."))],
  ["output that follows a saved file", ["--heatmap", "h.png", "--at", "1"], () => statSync(path("out")).size > 0],
])("Ctrl-C cuts short %s, and leaves no draft", async (_, args, hasBegun) => {
  inShell('"$0" "$1" generate solid 8000 --format pbm > in.pbm');
  const solve = spawn(process.execPath, [COMMAND, "in.pbm", ...args], {
    cwd: folder,
    stdio: ["ignore", openSync(path("out"), "w"), "ignore"],
  });
  await expect.poll(hasBegun, { interval: 2, timeout: 60_000 }).toBe(true);
  solve.kill("SIGINT");
  expect(await once(solve, "exit")).toEqual([null, "SIGINT"]);
  expect([existsSync(path("t.csv")), statSync(path("out")).size < 2 * 8000 ** 2]).toEqual([false, true]);
  expect(readdirSync(folder).filter((name) => name.startsWith("."))).toEqual([]);
});

test("on a terminal, each long phase shows its progress", () => {
  const slowTerminal = "data:text/javascript,process.stderr.isTTY=true;let now=0;performance.now=()=>now+=200";
  const args = ["--import", slowTerminal, COMMAND, "--heatmap", "h.png", "--times", "t.npy", "--at", "1"];
  const { stderr } = node(args, { cwd: folder, input: formatGrid(generateGrid("solid", { width: 400, height: 400 })) });
  expect([...new Set(stderr.match(/[a-z]+ing/g))]).toEqual(["reading", "melting", "drawing", "saving", "writing"]);
});

describe("--heatmap", () => {
  test("writes the picture and still prints the hours, and bad input leaves it be", () => {
    expect(run(["--heatmap", path("heat.png")], SAMPLE)).toEqual({ status: 0, stdout: "4\n", stderr: "" });
    expect(run(["--force", "--heatmap", path("heat.png")], "3 3\n").status).toBe(1);
    expect(readFileSync(path("heat.png")).equals(heatmapPng(melt(SAMPLE, { times: true })))).toBe(true);
    expect(readdirSync(folder)).toEqual(["heat.png"]);
  });

  test("never overwrites the input, under any name, or a grid named by mistake", () => {
    const png = gridAsPng(parseGrid(SAMPLE));
    writeFileSync(path("in.png"), png);
    writeFileSync(path("grid.txt"), SAMPLE);
    symlinkSync(path("in.png"), path("link.png"));
    const stdin = openSync(path("in.png"));
    const outcomes = [
      run([path("in.png"), "--force", "--heatmap", path("in.png")]),
      run([path("in.png"), "--force", "--heatmap", path("link.png")]),
      node([COMMAND, "--force", "--heatmap", path("in.png")], { stdio: [stdin, "pipe", "pipe"] }),
      run(["--force", "--heatmap", path("grid.txt")], SAMPLE),
    ];
    closeSync(stdin);
    for (const outcome of outcomes)
      expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(/overwrite/) });
    expect([readFileSync(path("in.png")), readFileSync(path("grid.txt"), "utf8")]).toEqual([png, SAMPLE]);
  });
});

test("--json has warnings only where there are any", () => {
  const summaryOf = (input) => JSON.parse(run(["--json"], input).stdout);
  expect(summaryOf(SAMPLE)).not.toHaveProperty("warnings");
  expect(summaryOf(`${SAMPLE}4\n`).warnings).toEqual([{ line: 10, message: expect.stringMatching(/after the grid/) }]);
});
