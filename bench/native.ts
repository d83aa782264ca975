import { execFileSync, spawnSync } from "node:child_process";
import type { Grid } from "cheese-melt";
import { checkAnswer } from "./measure.js";

const PROGRAM = "build/native";

/** Builds the C++ solver. Returns the compiler's version, or undefined where there is none. */
export function buildNative(): string | undefined {
  const { error, stdout } = spawnSync("g++", ["--version"], { encoding: "utf8" });
  if (error) return undefined;
  execFileSync("g++", ["-std=c++17", "-O3", "-march=native", "-o", PROGRAM, "bench/native.cpp"]);
  return stdout.split("\n")[0];
}

/** The solver's own time in ms, without starting it or passing the grid. */
export function measureNative({ width, height, data }: Grid, expected: Uint32Array): number {
  const printed = execFileSync(PROGRAM, [String(width), String(height)], { input: data, encoding: "utf8" });
  const [ms, ...melted] = printed.split(" ").map(Number);
  checkAnswer(Uint32Array.from(melted), expected);
  return ms;
}
