import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as main from "cheese-melt";
import * as bench from "cheese-melt/bench";
import * as core from "cheese-melt/core";
import * as standalone from "cheese-melt/standalone";
import * as standaloneBench from "cheese-melt/standalone-bench";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { COMMAND, node, ROOT, runScript, SAMPLE, scratchFolder } from "../support/command.js";
import { errorOf, refusal } from "../support/errors.js";

const COUNT_KERNELS = `let compiled = 0;
  WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, args) => (compiled++, new Module(...args)) });`;
const scratch = scratchFolder();
const read = (path) => readFileSync(join(ROOT, path), "utf8");

test("the core melts grids in memory, and says where files go", () => {
  expect(Object.keys(core).sort()).toEqual([
    "CheeseError",
    "fillHoles",
    "gridAt",
    "heatmapPixels",
    "melt",
    "meltOrder",
    "outsideAir",
    "startMelt",
  ]);
  expect(core.melt(main.parseGrid(SAMPLE), { times: true })).toEqual(main.melt(SAMPLE, { times: true }));
  expect(errorOf(() => core.melt(SAMPLE))).toMatchObject(refusal("BAD_GRID", /parseGrid/));
});

test("a tool that knows only `main` finds the main entry", () => {
  const { stdout } = runScript(
    `console.log((await import(${JSON.stringify(join(ROOT, manifest.main))})).melt("1").hours)`,
  );
  expect(stdout).toBe("1\n");
});

test("a stack trace leads from the user's call through named functions, on lines that can be read", () => {
  const { stdout } = runScript(`Error.stackTraceLimit = Infinity;
    const { melt } = await import("cheese-melt");
    try { melt([[null]]); } catch ({ stack }) { console.log(stack); }`);
  const frames = [...stdout.matchAll(/at (?:new )?(\S+) \((file:.*\/dist\/.*):(\d+):\d+\)/g)];
  expect(frames.at(-1)[1]).toBe("melt");
  for (const [, name, url, line] of frames) {
    expect(name).toMatch(/[a-z]{3}/i);
    expect(readFileSync(new URL(url), "utf8").split("\n")[line - 1]).toMatch(/^\s+\S.{0,200}$/);
  }
});

test("the standalone module is the main entry", () => {
  expect(Object.keys(standalone).sort()).toEqual(Object.keys(main).sort());
  expect(standalone.melt(SAMPLE, { times: true })).toEqual(main.melt(SAMPLE, { times: true }));
});

test("the standalone bench module is both entries, and works far from any package, with one kernel", () => {
  expect(Object.keys(standaloneBench).sort()).toEqual(Object.keys({ ...main, ...bench }).sort());
  const copy = join(scratch, "alone.mjs");
  copyFileSync(join(ROOT, "dist/standalone-bench.js"), copy);
  const { stdout } = runScript(`${COUNT_KERNELS}
    const { compareThroughput, generateGrid, melt } = await import(${JSON.stringify(copy)});
    const grid = generateGrid("solid", { width: 12, height: 12 });
    console.log(melt(grid).hours, (await compareThroughput(grid, { time: 0 })).hours, compiled);`);
  expect(stdout).toBe("9 9 1\n");
});

test.each([
  ["standalone", /loader \(Apache-2.0\)\./],
  ["standalone-bench", /loader \(Apache-2.0\) and tinybench \(MIT\)\./],
])("the banner of %s names the code of others, and where its licences are", (name, others) => {
  const [banner] = read(`dist/${name}.js`).split("\n");
  expect(banner).toContain(`cheese-melt ${manifest.version} `);
  expect(banner).toMatch(others);
  const [, folder] = /See (\S+)/.exec(banner);
  for (const path of ["assemblyscript/LICENSE", "assemblyscript/NOTICE", "tinybench/LICENSE"]) {
    expect(read(folder + path)).toBe(read(`node_modules/${path}`));
  }
});

test("the command knows its version when it is bundled into one file", () => {
  const outfile = join(scratch, "command.mjs");
  buildSync({ entryPoints: [COMMAND], outfile, bundle: true, platform: "node", format: "esm" });
  expect(node([outfile, "--version"]).stdout).toBe(`${manifest.version}\n`);
});

test("the other entries share one kernel and one CheeseError", () => {
  const { stdout } = runScript(`${COUNT_KERNELS}
    const [main, core, bench, png] = await Promise.all(["", "/core", "/bench", "/png"].map((path) => import("cheese-melt" + path)));
    main.melt([[1]]), core.melt([[1]]), await bench.compareThroughput([[1]], { time: 0 });
    const calls = [main.melt, core.melt, bench.meltBaseline, png.gridFromPng];
    const errors = await Promise.all(calls.map(async (call) => call()).map((promise) => promise.catch((error) => error)));
    console.log(compiled, errors.every((error) => error instanceof core.CheeseError));`);
  expect(stdout).toBe("1 true\n");
});
