import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, runScript } from "./support/command.js";

test.each(["README.md", "docs/api.md"])("the example in %s prints what its comments say", (page) => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, page), "utf8"));
  const promised = [...example.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
  expect(promised).not.toBe("");
  expect(runScript(example)).toMatchObject({ status: 0, stdout: promised });
});
