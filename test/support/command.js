import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const COMMAND = join(ROOT, "dist/cli/main.js");
export const SAMPLE_PATH = join(ROOT, "examples/sample-2638.txt");
export const SAMPLE = readFileSync(SAMPLE_PATH, "utf8");

export function node(args, options) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    env: { ...process.env, FORCE_COLOR: "0" },
    maxBuffer: 2 ** 28,
    // A test's own timeout cannot end a wait that blocks the thread.
    timeout: 100_000,
    ...options,
  });
  return { status, stdout: options?.binary ? stdout : String(stdout), stderr: String(stderr) };
}

export function run(args, input = "", options = {}) {
  return node([COMMAND, ...args], { input, ...options });
}

/** Runs a module's text in a new process, where it can import the package by name. */
export function runScript(script, flags = []) {
  return node([...flags, "--input-type=module", "--eval", script]);
}

/** The command for a solution that has those flaws, which its file lists. */
export function flawedSolution(flaws) {
  return ["awk", "-v", `flaws=${flaws}`, "-f", join(ROOT, "test/support/solutions/flawed.awk")];
}

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cheese-melt-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
