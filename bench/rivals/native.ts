import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import type { Grid } from "cheese-melt";
import type { Sampler } from "../../src/bench/timing.js";
import { checkAnswer } from "../measure.js";

const PROGRAM = "build/native";
let built = false;

/** The compiler's version, or undefined where there is none. */
export const compiler: string | undefined = spawnSync("g++", ["--version"], { encoding: "utf8" }).stdout?.split(
  "\n",
)[0];

/** Starts the C++ solver on a grid. Its samplers, with branches and without, give its own time for a melt. */
export function startNative(
  { width, height, data }: Grid,
  expected: Uint32Array,
): { samplers: Sampler[]; stop(): void } {
  if (!built) execFileSync("g++", ["-std=c++17", "-O3", "-march=native", "-o", PROGRAM, "bench/rivals/native.cpp"]);
  built = true;
  const child = spawn(PROGRAM, [String(width), String(height)], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.write(data);
  const samplers = ["b", "n"].map((variant) => async () => {
    child.stdin.write(variant);
    const [ms, ...melted] = String((await lines.next()).value)
      .split(" ")
      .map(Number);
    checkAnswer(Uint32Array.from(melted), expected);
    return ms;
  });
  return { samplers, stop: () => child.stdin.end() };
}
