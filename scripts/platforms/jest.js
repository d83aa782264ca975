// Jest as CommonJS, set up by the two files that the manual gives.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { inProject, npmInstall, run } from "./project.js";

const TEST = `const { meltAsync } = require("cheese-melt");
  test("smoke", () => require("./smoke.js").smoke(), 60_000);
  test("fake timers", async () => {
    jest.useFakeTimers();
    expect((await meltAsync([[1]])).hours).toBe(1);
  });`;

export function jest() {
  npmInstall("jest", "jest-environment-jsdom", "@babel/preset-env@7");
  mkdirSync(inProject("jest"));
  const manual = readFileSync("docs/platforms.md", "utf8");
  for (const [, name, text] of manual.matchAll(/```js\n\/\/ (jest\.\w+\.cjs)\n(.*?)```/gs)) {
    writeFileSync(inProject(`jest/${name}`), text);
  }
  writeFileSync(inProject("jest/package.json"), "{}");
  writeFileSync(inProject("jest/smoke.js"), readFileSync(inProject("smoke.js")));
  writeFileSync(inProject("jest/melt.test.js"), TEST);
  const program = inProject("node_modules/.bin/jest");
  return ["node", "jsdom"].map((environment) => ({
    name: `Jest ${run(program, "--version")}, ${environment}`,
    run: () => {
      run(program, "--config", "jest/jest.config.cjs", "--env", environment);
      return "ok";
    },
  }));
}
