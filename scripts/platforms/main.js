// Runs the packed package on the platforms that `npm test` does not reach.
import { build } from "vite";
import { BROWSERS } from "../browsers/launch.js";
import { jest } from "./jest.js";
import { checkLibrary, checkPlayground, checkPolicy } from "./pages.js";
import { inProject, install, remove, skip } from "./project.js";
import { runtimes } from "./runtimes.js";

/** @param {string} name @param {() => string | Promise<string>} run */
async function report(name, run) {
  const outcome = await (async () => run())().catch(String);
  console.log(`${name}: ${outcome}`);
  if (outcome !== "ok") process.exitCode = 1;
}

try {
  install("bun", "deno", "workerd");
  for (const { name, run } of [...runtimes(), ...jest()]) await report(name, run);
  const site = inProject("playground");
  await build({ root: "demo", logLevel: "error", build: { outDir: site } });
  const { Firefox, WebKit } = BROWSERS;
  const browsers = Object.entries({ Firefox, WebKit }).flatMap(
    ([name, { find, needs }]) => find() ?? skip(name, needs),
  );
  for (const browser of browsers) {
    await report(browser.name, () => checkLibrary(browser));
    await report(`${browser.name}, under a strict CSP`, () => checkPolicy(browser));
    await report(`${browser.name}, the playground`, () => checkPlayground(browser, site));
  }
} finally {
  remove();
}
