// The kernel's checked build, which asserts the bounds of its lists and regions, and counts its work.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { melt } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import { meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { expect, test } from "vitest";
import { node, ROOT } from "../support/command.js";
import { asNpy } from "../support/forms.js";
import { aroundTileEdges, grids, paint, rowsOf, SEED, same } from "../support/grids.js";
import { writePng } from "../support/png.js";
import { checkStepping } from "../support/stepping.js";

const compiled = node(["node_modules/assemblyscript/bin/asc.js", "assembly/checks.ts", "--target", "checked"]);
if (compiled.status !== 0) throw new Error(compiled.stderr);
const checked = new WebAssembly.Module(readFileSync(join(ROOT, "build/checked.wasm")));
/** The kernel's functions that make cells, as they are called. */
const converters = [];
let kernel;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [_, imports]) {
    kernel = new Instance(checked, imports).exports;
    const exports = { ...kernel };
    for (const name of Object.keys(exports).filter((name) => name.startsWith("convert"))) {
      const convert = exports[name];
      exports[name] = (...args) => converters.push(name) && convert(...args);
    }
    return { exports };
  },
});
melt([[1]]);

function added(counter, call) {
  const before = kernel[counter].value;
  call();
  return kernel[counter].value - before;
}

test("no list or tile leaves its region", () => {
  // At 96 and 224, the grid meets the ring below it, and that is the last row of a band.
  const heights = fc.oneof(aroundTileEdges, fc.constantFrom(96, 224), fc.integer({ min: 1, max: 300 }));
  const widths = fc.oneof(aroundTileEdges, fc.integer({ min: 1, max: 300 }));
  const property = fc.property(grids(widths, heights), fc.constantFrom(2, 1), (grid, sides) => {
    const options = { sides, times: true };
    expect(same(melt(grid, options).times, meltBaseline(grid, options).times)).toBe(true);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

test.each([
  ["solid", () => generateGrid("solid", { width: 2048, height: 2048 })],
  ["a bar whose long sides wait", () => generateGrid("solid", { width: 16000, height: 64 })],
  ["noise", () => generateGrid("noise", { width: 2048, height: 2048, density: 0.7 })],
  ["a comb", () => generateGrid("comb", { width: 2048, height: 2048 })],
  ["a lattice", () => paint(1024, 1024, (x, y) => x % 2 === 0 || y % 2 === 0)],
])("the passes visit a tile less than once for each of its cells, on %s", (_, make) => {
  const grid = make();
  const visits = added("visits", () => melt(grid));
  expect(visits).toBeGreaterThan(grid.data.length / 256);
  expect(visits).toBeLessThan(grid.data.length);
});

test.each([
  ["a Float32Array", "convertNumbers", () => melt({ width: 64, height: 1, data: new Float32Array(64) })],
  [
    "a wide .npy file",
    "convertNumbers",
    () => melt(asNpy(paint(3, 1, Boolean), { type: "<u2", encode: () => [0, 0] })),
  ],
  ["ImageData", "convertDark", () => melt({ width: 1, height: 1, data: new Uint8ClampedArray(4) }, { threshold: 9 })],
  ["a sprite", "convertDistant", () => melt({ width: 1, height: 1, data: new Uint8ClampedArray(4) }, { alpha: true })],
  ...[2, 3].map((channels) => [
    `pixels of ${channels} channels`,
    "convertDark",
    () => melt({ width: 1, height: 1, channels, data: new Uint8Array(channels) }, { threshold: 9 }),
  ]),
  [
    "an RGBA PNG",
    "convertDark",
    () => meltPng(writePng({ width: 1, height: 1, colorType: 6, pixel: () => [0, 0, 0, 0] }), { threshold: 9 }),
  ],
])("the kernel makes the cells of %s", async (_, method, call) => {
  converters.length = 0;
  await call();
  expect(converters).toContain(method);
});

const noise = generateGrid("noise", { width: 1000, height: 200 });
const spelt = (air, cheese, gap) => rowsOf(noise).map((row) => row.map((cell) => (cell ? cheese : air)).join(gap));

test.each([
  ["spaced digits", 8, `200 1000\n${spelt(0, 1, " ").join("\n")}`],
  ["unspaced digits", 8, spelt(0, 1, "").join("\r\n")],
  [
    "digits with ragged indents and blank lines",
    8,
    spelt(0, 1, "\t")
      .map((row, y) => `${" ".repeat(y % 5)}${row}  \n\n`)
      .join(""),
  ],
  ["JSON", 8, JSON.stringify(rowsOf(noise))],
  ["one line", 8, `200 1000 ${noise.data.join(" ")}`],
  ["a plain PBM", 3, `P1 1000 200\n${noise.data.join("").replace(/.{70}/g, "$&\n")}`],
  ["indented JSON", 1, JSON.stringify(rowsOf(noise), null, 2)],
  ["right-aligned 0 and 255", 1, spelt("  0", "255", " ").join("\n")],
  ["left-aligned 0 and 255", 1, spelt("0  ", "255", " ").join("\n")],
  ["minus zero among zeros", 1, spelt("0.0", "1.0", " ").join("\n").replaceAll("1.0 0.0", "1.0 -0.0")],
  [
    "one float column",
    1,
    spelt(0, 1, ",")
      .map((row) => `${row.slice(0, 501)}.0${row.slice(501)}`)
      .join("\n"),
  ],
  ["rows with comments", 8, spelt(0, 1, " ").join(" # a row\n")],
  ["braces", 8, `{{${spelt(0, 1, ",").join("},\n{")}}}`],
  ["quoted words", 1, spelt('"FALSE"', '"TRUE"', "; ").join(";\n")],
  [
    "numbered rows",
    1,
    spelt("0.0", "1.0", ",")
      .map((row, y) => `${y},${row}\n`)
      .join(""),
  ],
  [
    "numbered rows with spaces",
    8,
    spelt(0, 1, " ")
      .map((row, y) => `${y} ${row}\n`)
      .join(""),
  ],
])("the kernel matches nearly all cells of %s, at least %i to a step", (_, perStep, text) => {
  const matched = added("matched", () => expect(melt(text).melted).toEqual(melt(noise).melted));
  expect(matched).toBeGreaterThan(0.9 * noise.data.length);
  expect(added("matchSteps", () => melt(text)) * perStep).toBeLessThanOrEqual(matched);
});

// This comes last, since it takes instances other than the one whose counters are read.
test("held melts and their views keep to their regions", () => checkStepping(30));
