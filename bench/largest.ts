import { execFileSync } from "node:child_process";

/** Runs each of the largest grids in a process of its own, so that its peak memory is its own. */
export async function runLargest(): Promise<void> {
  console.log(
    "\n### The largest grids\n\n| grid | hours | rows in, s | flood and melt, s | peak MiB | bytes a cell |\n|---|--:|--:|--:|--:|--:|",
  );
  for (const args of [
    ["full", "65535"],
    ["noise50", "65535"],
    ["noise30", "65535"],
    ["full", "32768", "times"],
  ]) {
    execFileSync(process.execPath, ["build/bench/one-large.js", ...args], { stdio: "inherit" });
  }
}
