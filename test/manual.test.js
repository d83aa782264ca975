import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, runScript } from "./support/command.js";

/** The examples that are whole programs. */
const examples = ["README.md", "docs/api.md", "docs/recipes.md"].flatMap((page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/```js\n(import .*?)```/gs)].map(([, text]) => [page, text]),
);

test.each(examples)("example %#, in %s, prints what its comments say", (_, example) => {
  const promised = [...example.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
  expect(promised).not.toBe("");
  expect(runScript(example)).toMatchObject({ status: 0, stdout: promised });
});

test("all three pages have examples", () => {
  expect(new Set(examples.map(([page]) => page)).size).toBe(3);
});
