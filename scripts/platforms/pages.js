// Pages that check themselves, and post the outcome to their server.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { reporting, visit } from "../browsers/visit.js";
import { bundle } from "./project.js";

/** @typedef {import("../browsers/launch.js").Browser} Browser */

const PATIENCE_MS = 90_000;

/**
 * `source` defines `check`, and may import the installed package.
 * @param {Browser} browser @param {string} source @param {Partial<import("../browsers/visit.js").Visit>} [options]
 */
function outcomeOf(browser, source, options) {
  return visit(browser, bundle(reporting(source)), { patienceMs: PATIENCE_MS, ...options });
}

/** @param {Browser} browser */
export function checkLibrary(browser) {
  return outcomeOf(browser, 'import { smoke as check } from "./smoke.js"');
}

/** @param {Browser} browser */
export async function checkPolicy(browser) {
  const source = 'import { meltAsync } from "cheese-melt"; const check = () => meltAsync([[1]])';
  const outcome = await outcomeOf(browser, source, { policy: "script-src 'self'" });
  return /^CheeseError: .*'wasm-unsafe-eval'/.test(outcome) ? "ok" : outcome;
}

/** Runs in the playground: melts a sample, plays it to its end, times it and saves it. */
async function mainPath() {
  const shows = async (/** @type {string} */ id, /** @type {RegExp} */ pattern) => {
    while (!pattern.test(document.getElementById(id)?.textContent ?? ""))
      await new Promise((done) => window.setTimeout(done, 50));
  };
  const press = (/** @type {string} */ name) =>
    [...document.querySelectorAll("button")].find(({ textContent }) => textContent?.startsWith(name))?.click();
  await shows("answer", /^4 hours/);
  press("Sample 2638");
  await shows("summary", /^Sample 2638, 9/);
  press("Play");
  await shows("moment", /^Hour 4: 0 cells/);
  press("Time kernel");
  await shows("race", /\d× the speed/);
  press("Save grid");
  return "ok";
}

/** @param {Browser} browser @param {string} root */
export function checkPlayground(browser, root) {
  const afterwards = async (/** @type {string} */ downloads) => {
    const file = join(downloads, "cheese-2-sides.txt");
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await setTimeout(200)) {
      if (existsSync(file) && readFileSync(file).equals(readFileSync("examples/sample-2638.txt"))) return "ok";
    }
    return "the sample was not downloaded";
  };
  return outcomeOf(browser, `const check = ${mainPath}`, { root, afterwards });
}
