// Prints how many times longer this process's first melt takes than a warm one.
// Usage: first-call WIDTH < cells

import { buffer } from "node:stream/consumers";
import { melt } from "cheese-melt";
import { median } from "../src/bench/timing.js";

const width = Number(process.argv[2]);
const data = await buffer(process.stdin);
const [first, ...warm] = Array.from({ length: 6 }, () => {
  const start = performance.now();
  melt({ width, height: data.length / width, data });
  return performance.now() - start;
});
console.log(first / median(warm));
