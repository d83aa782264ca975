// Melts one very large grid, checks what can be known of the answer, and prints its figures as JSON.
// Usage: one-large full|noiseNN SIDE OPTIONS_AS_JSON

import { type MeltOptions, type MeltResult, melt } from "cheese-melt";
import { computeGrid } from "cheese-melt/bench";
import { checkAnswer } from "./measure.js";

const [kind, sideText, optionsText] = process.argv.slice(2);
const options: MeltOptions = JSON.parse(optionsText);
const side = Number(sideText);
const noise =
  kind === "full"
    ? undefined
    : computeGrid("noise", { width: side, height: side, density: Number(kind.slice(5)) / 100 });

let cheese = 0;
let rowsDone = 0;
function row(y: number, cells: Uint8Array<ArrayBuffer>): void {
  if (noise) noise.row(y, cells);
  else cells.fill(1);
  let count = noise ? 0 : side;
  for (let x = 0; noise && x < side; x++) count += cells[x];
  cheese += count;
  rowsDone = performance.now();
}

/** In a full grid, a cell melts at one more than its distance from the nearest corner. */
function checkFull({ hours, melted, times }: MeltResult): void {
  const depth = Int32Array.from({ length: side }, (_, i) => Math.min(i, side - 1 - i));
  const expected = new Uint32Array(2 * Math.ceil(side / 2) - 1);
  let wrong = 0;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) expected[depth[x] + depth[y]]++;
    for (let x = 0; times && x < side; x++) wrong += +(times[y * side + x] !== depth[x] + depth[y] + 1);
  }
  checkAnswer([hours, melted, wrong], [expected.slice(0, options.until).length, expected.slice(0, options.until), 0]);
}

const start = performance.now();
const result = melt({ width: side, height: side, row }, options);
const seconds = [rowsDone - start, performance.now() - rowsDone].map((ms) => [ms / 1000]);
const peak = process.resourceUsage().maxRSS * 1024;

if (noise)
  checkAnswer(
    result.melted.reduce((sum, cells) => sum + cells, 0),
    cheese,
  );
else checkFull(result);
console.log(
  JSON.stringify({
    "rows in, s": seconds[0],
    "the rest, s": seconds[1],
    "peak MiB": [peak / 2 ** 20],
    "bytes a cell": [peak / side ** 2],
  }),
);
