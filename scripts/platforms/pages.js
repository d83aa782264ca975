// Pages that check themselves, and post the outcome to their server.
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { bundle, inProject } from "./project.js";

/** @typedef {import("./browsers.js").Browser} Browser */

const PATIENCE_MS = 90_000;
const TYPES = { js: "text/javascript", css: "text/css" };

/**
 * `source` defines `check`. It runs in an empty page, or in the built site at `root`.
 * @param {Browser} browser @param {string} source
 * @param {{ policy?: string, root?: string, afterwards?: (downloads: string) => Promise<string> }} [options]
 */
async function outcomeOf(browser, source, { policy, root, afterwards } = {}) {
  const script = bundle(
    `${source}; check().catch(String).then((body) => fetch("/outcome", { method: "POST", body }));`,
  );
  const served = (/** @type {string} */ path) =>
    root ? readFile(join(root, join("/", path)), "utf8").catch(() => "") : "";
  const server = createServer(async (request, response) => {
    const path = request.url ?? "/";
    if (path === "/outcome") server.emit("outcome", await text(request));
    if (policy) response.setHeader("content-security-policy", policy);
    response.setHeader("content-type", TYPES[/** @type {keyof TYPES} */ (path.split(".").pop())] ?? "text/html");
    if (path === "/") response.end(`${await served("index.html")}<script type="module" src="/check.js"></script>`);
    else response.end(path === "/check.js" ? script : await served(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const downloads = mkdtempSync(inProject("downloads-"));
  const close = browser.open(new URL(`http://127.0.0.1:${port}/`), downloads);
  try {
    const [outcome] = await once(server, "outcome", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return outcome === "ok" && afterwards ? await afterwards(downloads) : outcome;
  } finally {
    await close();
    server.close().closeAllConnections();
  }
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
    const file = join(downloads, "cheese.txt");
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await setTimeout(200)) {
      if (existsSync(file) && readFileSync(file).equals(readFileSync("examples/sample-2638.txt"))) return "ok";
    }
    return "the sample was not downloaded";
  };
  return outcomeOf(browser, `const check = ${mainPath}`, { root, afterwards });
}
