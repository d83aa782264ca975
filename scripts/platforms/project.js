// A temporary project with the packed package installed in it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";

const folder = mkdtempSync(join(tmpdir(), "cheese-melt-"));
export const inProject = (/** @type {string} */ path) => join(folder, path);
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1", HOME: folder };

/** @param {string[]} args */
export function npmInstall(...args) {
  execFileSync("npm", ["install", "--silent", ...args], { cwd: folder });
}

/** @param {string[]} others */
export function install(...others) {
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder]);
  const [tarball] = readdirSync(folder);
  writeFileSync(inProject("package.json"), '{ "type": "module" }');
  npmInstall(`./${tarball}`, ...others);
  copyFileSync("test/support/smoke.js", inProject("smoke.js"));
  writeFileSync(inProject("main.js"), 'import { smoke } from "./smoke.js"; console.log(await smoke());');
}

export function remove() {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** @param {string} program @param {string[]} args */
export function run(program, ...args) {
  return execFileSync(program, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** @param {string} contents @param {import("esbuild").BuildOptions} [options] */
export function bundle(contents, options) {
  return buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, format: "esm", ...options, write: false })
    .outputFiles[0].text;
}

/** @param {string} platform @param {string} needs @returns {[]} */
export function skip(platform, needs) {
  console.log(`${platform}: skipped, since it needs ${needs}`);
  return [];
}
