// Runs the packed package in Bun, Deno, workerd and Firefox. The first three are installed from npm
// into a temporary folder; Firefox is looked for on the PATH.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { buildSync } from "esbuild";

const folder = mkdtempSync(join(tmpdir(), "cheese-melt-"));
const inFolder = (/** @type {string} */ path) => join(folder, path);
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1", HOME: folder };

/** @param {string} name @param {string[]} args */
function runInstalled(name, args) {
  return execFileSync(inFolder(`node_modules/.bin/${name}`), args, {
    cwd: folder,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

/** @param {string} contents @param {import("esbuild").BuildOptions} [options] */
function bundle(contents, options) {
  return buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, format: "esm", ...options, write: false })
    .outputFiles[0].text;
}

function inWorkerd() {
  const test = 'import { smoke } from "./smoke.js"; export default { test: async () => console.log(await smoke()) };';
  writeFileSync(inFolder("worker.js"), bundle(test, { conditions: ["workerd"], external: ["*.wasm"] }));
  writeFileSync(
    inFolder("config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (compatibilityDate = "2025-01-01", modules = [
      (name = "worker.js", esModule = embed "worker.js"),
      (name = "kernel.wasm", wasm = embed "node_modules/cheese-melt/dist/kernel.wasm")]))]);`,
  );
  return runInstalled("workerd", ["test", "config.capnp"]);
}

/** @param {string} firefox */
async function inFirefox(firefox) {
  const script = bundle(
    'import { smoke } from "./smoke.js"; smoke().catch(String).then((body) => fetch("/", { method: "POST", body }));',
  );
  const server = createServer(async (request, response) => {
    if (request.method === "POST" && request.url === "/") server.emit("outcome", await text(request));
    response.setHeader("content-type", request.url === "/page.js" ? "text/javascript" : "text/html");
    response.end(request.url === "/page.js" ? script : '<script type="module" src="/page.js"></script>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  mkdirSync(inFolder("profile"));
  // With a proxy that is this same server, Firefox's own background requests go nowhere.
  const proxy = { type: 1, http: "127.0.0.1", http_port: port, ssl: "127.0.0.1", ssl_port: port };
  const prefs = Object.entries(proxy).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(inFolder("profile/user.js"), prefs.join("\n"));
  const browser = spawn(firefox, ["--headless", "--profile", inFolder("profile"), `http://127.0.0.1:${port}/`], {
    env,
    stdio: "ignore",
  });
  try {
    return (await once(server, "outcome", { signal: AbortSignal.timeout(90_000) }))[0];
  } finally {
    browser.kill();
    await once(browser, "exit");
    server.close().closeAllConnections();
  }
}

/** @param {string} version @param {() => string | Promise<string>} run */
async function report(version, run) {
  const outcome = await (async () => run())().catch(String);
  console.log(`${version.trim().split("\n")[0]}: ${outcome}`);
  if (outcome !== "ok") process.exitCode = 1;
}

try {
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder]);
  const [tarball] = readdirSync(folder);
  writeFileSync(inFolder("package.json"), '{ "type": "module" }');
  execFileSync("npm", ["install", "--silent", `./${tarball}`, "bun", "deno", "workerd"], { cwd: folder });
  copyFileSync("test/support/smoke.js", inFolder("smoke.js"));
  writeFileSync(inFolder("main.js"), 'import { smoke } from "./smoke.js"; console.log(await smoke());');

  await report(`bun ${runInstalled("bun", ["--version"])}`, () => runInstalled("bun", ["main.js"]));
  await report(runInstalled("deno", ["--version"]), () => runInstalled("deno", ["run", "main.js"]));
  await report(runInstalled("workerd", ["--version"]), inWorkerd);
  const firefox = ["firefox", "firefox-esr"].find((name) => !spawnSync(name, ["--version"]).error);
  if (firefox) await report(execFileSync(firefox, ["--version"], { encoding: "utf8" }), () => inFirefox(firefox));
  else console.log("Firefox is not on the PATH, so it was skipped.");
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
