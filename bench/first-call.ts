// Prints how long this process's first melt takes, in ms.
// Usage: first-call WIDTH < cells

import { buffer } from "node:stream/consumers";
import { melt } from "cheese-melt";

const width = Number(process.argv[2]);
const data = await buffer(process.stdin);
const start = performance.now();
melt({ width, height: data.length / width, data });
console.log(String(performance.now() - start));
