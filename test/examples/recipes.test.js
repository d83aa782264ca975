import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fillHoles, formatGrid, melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { gridFromPng } from "cheese-melt/png";
import fc from "fast-check";
import { decode } from "fast-png";
import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import usualSolution from "../../examples/usual-solution.js";
import { COMMAND, flawedSolution, node, ROOT, runScript, scratchFolder } from "../support/command.js";
import { aroundTileEdges, drawn, grids, paint, rowsOf, SEED } from "../support/grids.js";
import { oracleMelt } from "../support/oracle.js";
import { writePng } from "../support/png.js";

// A project with the command installed. In the checkout, npx would build it again while other tests use it.
const folder = scratchFolder();
mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
symlinkSync(COMMAND, join(folder, "node_modules/.bin/cheese-melt"));

const python = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import numpy"]).status === 0);

describe("the strong test files", () => {
  /** What a right solution prints, and then each of three that are wrong about sealed air. */
  const answersTo = (input) =>
    ["", "holes", "shut", "corners"]
      .map(flawedSolution)
      .map(([command, ...args]) => spawnSync(command, args, { input, encoding: "utf8" }).stdout);

  test("catch all three mistakes", () => {
    const recipes = readFileSync(join(ROOT, "docs/recipes.md"), "utf8");
    const [, script] = /## Make strong test files\s+```sh\n(.*?)```/s.exec(recipes);
    // npx would only find the same command, more slowly.
    spawnSync("sh", ["-c", script.replaceAll("npx ", "node_modules/.bin/")], { cwd: folder });
    for (const kind of ["noise", "rings"]) {
      const [input, right] = ["in", "out"].map((ending) => readFileSync(join(folder, `${kind}.${ending}`), "utf8"));
      expect(answersTo(input).map((answer) => answer === right)).toEqual([true, false, false, false]);
    }
  });

  test.each(["solid", "comb", "maze"])("do not include %s, which catches none", (kind) => {
    const grid = generateGrid(kind, { width: 100, height: 100 });
    expect(answersTo(formatGrid(grid))).toEqual(Array(4).fill(`${melt(grid).hours}\n`));
  });
});

test("the sweep gives each grid's curve under both rules", () => {
  const { status, stdout } = node(["examples/sweep/main.js", "61", "2"]);
  const [header, ...lines] = stdout.trim().split("\n");
  const expected = [];
  for (let tenths = 1; tenths <= 9; tenths++) {
    for (const [seed, sides] of [
      [1, 1],
      [1, 2],
      [2, 1],
      [2, 2],
    ]) {
      const density = tenths / 10;
      const { hours, melted } = melt(generateGrid("noise", { width: 61, height: 61, density, seed }), { sides });
      expected.push(...[0, ...melted].map((cells, hour) => `${density},${seed},${sides},${hours},${hour},${cells}`));
    }
  }
  expect([status, header, lines]).toEqual([0, "density,seed,sides,hours,hour,melted", expected]);
});

test.each([
  ["grey", 0, (cell) => [255 * cell]],
  ["RGB", 2, (cell) => [0, 0, cell]],
])("fill-holes fills a %s mask that sharp has read", (name, colorType, samplesOf) => {
  const ring = drawn(".....", ".###.", ".#.#.", ".##..", ".....");
  const [input, output] = [join(folder, "mask.png"), join(folder, `filled-${name}.png`)];
  writeFileSync(input, writePng({ ...ring, colorType, pixel: (x, y) => samplesOf(ring.data[5 * y + x]) }));
  expect(node(["examples/fill-holes.js", input, output])).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(gridFromPng(readFileSync(output), { invert: true }).data).toEqual(ring.data.with(12, 1));
  const before = readFileSync(input);
  expect([node(["examples/fill-holes.js", input, input]).status, readFileSync(input)]).toEqual([2, before]);
});

describe("a PNG's colour profile is ignored, as the package's own reader ignores it", () => {
  const input = join(folder, "profile.png");
  /** Every shade from yellow to white, on white, so that a profile moves some of them past any threshold. */
  const pixel = (x, y) => [255, 255, y === 8 && x >= 8 ? Math.min(x - 8, 255) : 255];
  const shades = writePng({ width: 272, height: 17, colorType: 2, pixel });
  const cellsOf = (grid) => grid.data.join("");
  let expected;
  beforeAll(async () => {
    await sharp(shades).withIccProfile("p3").toFile(input);
    expected = cellsOf(fillHoles(gridFromPng(readFileSync(input))));
    const { data, info } = await sharp(input).raw().toBuffer({ resolveWithObject: true });
    expect(cellsOf(fillHoles({ ...info, data })), "the profile must matter").not.toBe(expected);
  });

  test("by fill-holes", () => {
    const output = join(folder, "filled-profile.png");
    node(["examples/fill-holes.js", input, output]);
    expect(cellsOf(gridFromPng(readFileSync(output), { mask: true }))).toBe(expected);
  });

  test("by the recipe", () => {
    const [recipe] = /^const .* await sharp.*\n.*\n/m.exec(readFileSync(join(ROOT, "docs/recipes.md"), "utf8"));
    const { stdout } = runScript(`
      import { fillHoles } from "cheese-melt";
      import sharp from "sharp";
      ${recipe.replace('"mask.png"', JSON.stringify(input))}
      console.log(filled.data.join(""));`);
    expect(stdout).toBe(`${expected}\n`);
  });
});

test.skipIf(!python && !process.env.CI)("a NumPy mask comes back as hours (needs python3 with NumPy)", () => {
  const { stdout } = spawnSync(python, [join(ROOT, "examples/numpy_round_trip.py")], { cwd: folder, encoding: "utf8" });
  const { times } = melt(
    paint(9, 7, (x, y) => (x - 4) ** 2 + (y - 3) ** 2 <= 9),
    { times: true },
  );
  expect(stdout.match(/\[[\d ]+\]/g).map((row) => row.match(/\d+/g).map(Number))).toEqual(
    rowsOf({ width: 9, height: 7, data: times }),
  );
});

test("too-large gives a snapshot, and an overview past 2^28 cells", () => {
  const { status, stdout, stderr } = spawnSync("sh", [join(ROOT, "examples/too-large.sh"), folder, "16400"], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/overview/)]);
  expect(melt(readFileSync(join(folder, "hour-1000.pbm"))).hours).toBe(stdout - 1000);
  expect(decode(readFileSync(join(folder, "heatmap.png")))).toMatchObject({ width: 1025, height: 1025 });
});

test("too-large replaces its files when it is run again", () => {
  const own = mkdtempSync(join(folder, "again-"));
  const widths = ["32", "48"].map((side) => {
    expect(spawnSync("sh", [join(ROOT, "examples/too-large.sh"), own, side], { cwd: folder }).status).toBe(0);
    return decode(readFileSync(join(own, "heatmap.png"))).width;
  });
  expect(widths).toEqual([512, 528]);
});

test("the usual solution is right, with cheese on the edge too", () => {
  const property = fc.property(grids(aroundTileEdges), (grid) => usualSolution(grid) === oracleMelt(grid).hours);
  fc.assert(property, { seed: SEED, numRuns: 20 });
});
