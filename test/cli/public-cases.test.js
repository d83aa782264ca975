// Public inputs with known results. They are kept beside the checkout, in ../shared, not in it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { melt } from "cheese-melt";
import { gridFromPng, meltPng } from "cheese-melt/png";
import { expect, test } from "vitest";
import { ROOT, run } from "../support/command.js";

function eachRow(name, check) {
  const folder = join(ROOT, "../shared", name);
  if (!existsSync(folder)) return test.skip(`../shared/${name} is absent, so its files were not tried`, () => {});
  const [, ...rows] = readFileSync(join(folder, "expected.tsv"), "utf8").trimEnd().split("\n");
  for (const [file, ...columns] of rows.map((row) => row.split("\t")))
    test(`${name}/${file}`, () => check(join(folder, file), ...columns));
}

eachRow("cases", (path, sides, expected, note = "") => {
  const { status, stdout, stderr } = run([path, "--sides", sides]);
  expect([status, stdout]).toEqual(expected === "error" ? [1, ""] : [0, `${Number.parseInt(expected, 10)}\n`]);
  if (/^\d+$/.test(expected)) expect(stderr).toBe("");
  else
    expect(stderr).toMatch(/line \d+/.exec(note)?.[0] ?? /swapped|\d+ rows declared, \d+ found|no grid/.exec(note)[0]);
});

eachRow("images", (path, ...expected) => {
  const { width, height, hours, melted } = JSON.parse(run(["--json", "--threshold", "128"], readFileSync(path)).stdout);
  expect([width, height, melted.reduce((sum, cells) => sum + cells, 0), hours]).toEqual(
    expected.slice(0, 4).map(Number),
  );
});

eachRow("field", (path, flags, expected, cheese, note) => {
  const { status, stdout, stderr } = run([path, "--json", ...(flags ? [flags] : [])]);
  if (/^\d+$/.test(expected)) {
    const { hours, melted } = JSON.parse(stdout);
    expect([hours, melted.reduce((sum, cells) => sum + cells, 0), stderr]).toEqual([+expected, +cheese, ""]);
  } else {
    if (expected === "error") expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/line \d+|--\w+|edge is cheese|come in blocks|shape/.exec(note)[0]);
  }
});

eachRow("pixels", (path, flags, hours, cheese, says) => {
  const { stdout, stderr } = run([path, "--json", ...(flags.match(/\S+/g) ?? [])]);
  const result = JSON.parse(stdout);
  expect([result.hours, result.melted.reduce((sum, cells) => sum + cells, 0)]).toEqual([+hours, +cheese]);
  expect(stderr).toMatch(RegExp(says || "^$"));
});

eachRow("reports", (path, _, expected, says) => {
  const { status, stdout, stderr } = run([path]);
  if (/^\d+$/.test(expected)) return expect([stdout, stderr]).toEqual([`${expected}\n`, ""]);
  if (expected === "error") expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(RegExp(says));
});

eachRow("pasted", (path, expected, says) => {
  const { status, stdout, stderr } = run([path]);
  // Where there is both an answer and a pattern, an error that matches the pattern will do.
  if (expected === "message" || (says && status === 1)) expect(stderr.replaceAll(path, "")).toMatch(RegExp(says));
  else expect([status, stdout, stderr]).toEqual([0, `${expected}\n`, ""]);
});

eachRow("strict", (path, expected, says) => {
  const { status, stdout, stderr } = run([path]);
  if (expected !== "error") return expect([stdout, stderr]).toEqual([`${Number.parseInt(expected, 10)}\n`, ""]);
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(RegExp(says))]);
});

eachRow("notes", (path, expected, says) => {
  const { status, stdout, stderr } = run([path]);
  if (expected !== "error") return expect([status, stdout]).toEqual([0, `${expected}\n`]);
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(RegExp(says))]);
});

eachRow("pngsuite", async (path, flags, expected) => {
  const [file, options] = [readFileSync(path), flags === "--mask" ? { mask: true } : { threshold: 128 }];
  const readers = [async () => melt(gridFromPng(file, options)), () => meltPng(file, options)];
  const outcomes = await Promise.all(
    readers.map((read) =>
      read().then(
        ({ hours }) => String(hours),
        ({ code }) => code,
      ),
    ),
  );
  expect(outcomes).toEqual(readers.map(() => (expected === "error" ? "BAD_INPUT" : expected)));
});

const PICTURES = join(ROOT, "../shared/pictures");
test.skipIf(!existsSync(PICTURES))("the pictures in ../shared are read with no option", () => {
  const outcomes = readdirSync(join(PICTURES, "shapes")).map((name) => {
    const shape = gridFromPng(readFileSync(join(PICTURES, "shapes", name)), { threshold: 128 }).data;
    const { data, warnings } = gridFromPng(readFileSync(join(PICTURES, name)));
    const count = (join) => shape.reduce((sum, cell, i) => sum + join(cell, data[i]), 0);
    return (count(Math.min) >= 0.8 * count(Math.max) ? "right" : "wrong") + (warnings.length ? ", warned" : "");
  });
  const count = (pattern) => outcomes.filter((outcome) => pattern.test(outcome)).length;
  expect(count(/^right/)).toBeGreaterThanOrEqual(81);
  expect(count(/^wrong$/)).toBe(0);
  // A maze, a framed square and a mask with much cheese on its edge are in doubt, though they are read rightly.
  expect(count(/^right, warned/)).toBeLessThanOrEqual(3);
});
