import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, runScript } from "../support/command.js";

/** The examples that are whole programs. What they print is in their comments, or in a block of text a paragraph on. */
const EXAMPLE = /```js\n(import .*?)```(?:\n\n[^\n]*\n\n```text\n(.*?)```)?/gs;
const examples = ["README.md", "docs/api.md", "docs/recipes.md"].flatMap((page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(EXAMPLE)].map(([, text, output]) => [page, text, output]),
);

test.each(examples)("example %#, in %s, prints what the page says", (_, example, output) => {
  const promised = output ?? [...example.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
  expect(promised).not.toBe("");
  expect(runScript(example)).toMatchObject({ status: 0, stdout: promised });
});

test("all three pages have examples", () => {
  expect(new Set(examples.map(([page]) => page)).size).toBe(3);
});
