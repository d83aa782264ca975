// Melts noise of each density and seed under both rules, on every core, and prints the melted curves as CSV.
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";

const DENSITIES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const [side = 2048, seeds = 8, threads = availableParallelism()] = process.argv.slice(2).map(Number);
if (![side, seeds, threads].every((value) => Number.isInteger(value) && value > 0)) {
  console.error("Usage: node main.js [SIDE [SEEDS [THREADS]]] > curves.csv");
  process.exit(2);
}

const filename = new URL("./worker.js", import.meta.url).href;
// With atomics off, an idle thread waits in its event loop, and does not block in Atomics.wait.
const pool = new Piscina({ filename, minThreads: threads, maxThreads: threads, atomics: "disabled" });

async function linesFor(density, seed) {
  // The grid comes back at a bit a cell, and is copied to whichever threads melt it.
  const grid = await pool.run({ width: side, height: side, density, seed }, { name: "generate" });
  const results = await Promise.all([1, 2].map((sides) => pool.run({ grid, sides }, { name: "solve" })));
  return results.flatMap(({ sides, hours, melted }) =>
    [0, ...melted].map((cells, hour) => [density, seed, sides, hours, hour, cells].join()),
  );
}

const jobs = DENSITIES.flatMap((density) => Array.from({ length: seeds }, (_, i) => linesFor(density, i + 1)));
console.log("density,seed,sides,hours,hour,melted");
for (const lines of await Promise.all(jobs)) console.log(lines.join("\n"));
await pool.close();
