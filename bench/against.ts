// Compares the working tree's build with a commit's.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { SUITES } from "./cases.js";
import { ratios } from "./measure.js";
import { type Table, tableOf } from "./table.js";

/** Builds a commit aside, with its own dependencies, unless that has been done. Returns its main module. */
export function buildAside(ref: string): string | undefined {
  const { status, stdout } = spawnSync(
    "git",
    ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`],
    { encoding: "utf8" },
  );
  if (status !== 0) return undefined;
  const folder = resolve("build/against", stdout.trim());
  const done = join(folder, "built");
  if (!existsSync(done)) {
    console.error(`Building ${ref} in ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    execFileSync("tar", ["-x", "-C", folder], {
      input: execFileSync("git", ["archive", stdout.trim()], { maxBuffer: 2 ** 30 }),
    });
    execFileSync("npm", ["ci", "--silent", "--prefer-offline"], { cwd: folder });
    mkdirSync(done);
  }
  return join(folder, "dist/index.js");
}

/**
 * Each round is a new process, and the builds take turns to go first. Where code and memory happen
 * to lie can favour one for a whole process, and this way the interval takes that in.
 */
export function compareBuilds(suite: string, ref: string, theirs: string, rounds: number): Table {
  const { about, grids } = SUITES[suite];
  const results = Array.from({ length: rounds }, (_, round): number[][] => {
    const inOrder = <T>(pair: T[]): T[] => (round % 2 ? pair.toReversed() : pair);
    const args = ["build/bench/one-round.js", suite, ...inOrder([theirs, resolve("dist/index.js")])];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })).map(inOrder);
  });
  return tableOf(
    `Against ${ref}, on ${about}`,
    Object.keys(grids).map((name, i) => {
      const [before, after] = [0, 1].map((build) => results.map((times) => times[i][build]));
      return [name, { "theirs ms": before, "ours ms": after, "× faster": ratios(before, after) }];
    }),
  );
}
