// Pages that check themselves, and post the outcome to their server.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { bundle } from "./project.js";

/** @typedef {import("./browsers.js").Browser} Browser */

/** `source` defines `check`. @param {Browser} browser @param {string} source @param {string} [policy] */
async function outcomeOf(browser, source, policy) {
  const script = bundle(
    `${source}; check().catch(String).then((body) => fetch("/outcome", { method: "POST", body }));`,
  );
  const server = createServer(async (request, response) => {
    if (request.url === "/outcome") server.emit("outcome", await text(request));
    if (policy) response.setHeader("content-security-policy", policy);
    response.setHeader("content-type", request.url === "/check.js" ? "text/javascript" : "text/html");
    response.end(request.url === "/check.js" ? script : '<script type="module" src="/check.js"></script>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = browser.open(new URL(`http://127.0.0.1:${port}/`));
  try {
    return (await once(server, "outcome", { signal: AbortSignal.timeout(90_000) }))[0];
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
  const outcome = await outcomeOf(browser, source, "script-src 'self'");
  return /^CheeseError: .*'wasm-unsafe-eval'/.test(outcome) ? "ok" : outcome;
}
