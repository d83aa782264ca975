import { readFileSync } from "node:fs";
import * as main from "cheese-melt";
import * as core from "cheese-melt/core";
import * as standalone from "cheese-melt/standalone";
import { expect, test } from "vitest";
import manifest from "../package.json";
import { runScript, SAMPLE } from "./support/command.js";
import { errorOf, refusal } from "./support/errors.js";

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
  expect(manifest.main).toBe(manifest.exports["."].default);
});

test("a stack trace names the package's functions, on lines that can be read", () => {
  const { stack } = errorOf(() => main.melt([[null]]));
  expect(stack).toMatch(/at badCell .*\n.*at readRows /);
  const [, file, line] = /at badCell \((?:file:\/\/)?(.*):(\d+):\d+\)/.exec(stack);
  expect(readFileSync(decodeURI(file), "utf8").split("\n")[line - 1]).toMatch(/^\s+return badGrid\(/);
});

test("the standalone module is the main entry", () => {
  expect(Object.keys(standalone).sort()).toEqual(Object.keys(main).sort());
  expect(standalone.melt(SAMPLE, { times: true })).toEqual(main.melt(SAMPLE, { times: true }));
});

test("the other entries share one kernel and one CheeseError", () => {
  const { stdout } = runScript(`
    let compiled = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, args) => (compiled++, new Module(...args)) });
    const [main, core, bench, png] = await Promise.all(["", "/core", "/bench", "/png"].map((path) => import("cheese-melt" + path)));
    main.melt([[1]]), core.melt([[1]]), await bench.compareThroughput([[1]], { time: 0 });
    const calls = [main.melt, core.melt, bench.meltBaseline, png.gridFromPng];
    const errors = await Promise.all(calls.map(async (call) => call()).map((promise) => promise.catch((error) => error)));
    console.log(compiled, errors.every((error) => error instanceof core.CheeseError));`);
  expect(stdout).toBe("1 true\n");
});
