// Runs a script in a browser's page, which posts the outcome to its server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/**
 * @typedef {object} Visit
 * @property {number} patienceMs How long to wait for the outcome.
 * @property {string} [root] A folder to serve. The script runs in its index.html, or else in an empty page.
 * @property {string} [policy] A Content Security Policy.
 * @property {(downloads: string) => Promise<string>} [afterwards] Gives the outcome, once the page's is "ok".
 */

const TYPES = { js: "text/javascript", css: "text/css" };

/** `source` with an ending that posts the outcome of its function `check`. @param {string} source */
export function reporting(source) {
  return `${source}; check().catch(String).then((body) => fetch("/outcome", { method: "POST", body }));`;
}

/** @param {string} script @param {Visit} options */
async function serve(script, { root, policy }) {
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
  return { server, url: new URL(`http://127.0.0.1:${port}/`) };
}

/** Starts a browser in a process group of its own, which `close` ends. @param {string[]} command @param {string} home */
function start([program, ...args], home) {
  const child = spawn(program, args, { env: { ...process.env, HOME: home }, stdio: "ignore", detached: true });
  const exited = once(child, "exit");
  const close = async () => {
    process.off("SIGINT", interrupt);
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  // Ctrl-C does not reach another process group.
  const interrupt = () => close().finally(() => process.exit(130));
  process.on("SIGINT", interrupt);
  return { exited, close };
}

/**
 * Gives the outcome of a script from `reporting`.
 * @param {import("./launch.js").Browser} browser @param {string} script @param {Visit} options
 * @returns {Promise<string>}
 */
export async function visit(browser, script, options) {
  const { server, url } = await serve(script, options);
  const home = mkdtempSync(join(tmpdir(), "cheese-melt-"));
  const { exited, close } = start(browser.command(url, home), home);
  try {
    const [outcome] = await Promise.race([
      once(server, "outcome", { signal: AbortSignal.timeout(options.patienceMs) }),
      exited.then(() => Promise.reject(new Error("the browser closed before its page had finished"))),
    ]);
    return outcome === "ok" && options.afterwards ? await options.afterwards(home) : outcome;
  } finally {
    server.close().closeAllConnections();
    await close();
  }
}
