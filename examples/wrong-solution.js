// A solution of problem 2638 with the commonest mistake: it takes sealed holes for outside air.
import { readFileSync } from "node:fs";

const [, width, ...start] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let hours = 0;
for (let cells = start; cells.includes(1); hours++) {
  cells = cells.map((cell, i, all) => +(cell && all[i - 1] + all[i + 1] + all[i - width] + all[i + width] > 2));
}
console.log(hours);
