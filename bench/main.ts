// Usage: npm run bench -- [SECTION...]

import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { drawChart } from "./chart.js";
import { FAMILIES, type Family, SHAPES } from "./grids.js";
import { runLargest } from "./largest.js";
import { buildNative } from "./native.js";
import { loadFloodComparison } from "./opencv.js";
import { measureOverheads, measureScaling } from "./overheads.js";
import { compareSolvers } from "./solvers.js";
import { printTable, type Row } from "./table.js";

const SIDE = 4096;
const CHART = "build/performance.svg";
const compiler = buildNative();
const native = compiler !== undefined;

async function overFamilies(title: string, measure: (make: Family) => Promise<Row["values"]>): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, make] of Object.entries(FAMILIES)) rows.push({ name, values: await measure(make) });
  printTable(title, rows);
  return rows;
}

function solversAt(side: number): Promise<Row[]> {
  return overFamilies(`Solvers at ${side}²`, (make) => compareSolvers(make(side), { native, reflood: true }));
}

const SECTIONS: Record<string, () => Promise<unknown>> = {
  100: () => solversAt(100),
  1024: () => solversAt(1024),
  async 4096() {
    writeFileSync(
      CHART,
      drawChart(`Milliseconds to melt ${SIDE} × ${SIDE} cells (shorter is faster)`, await solversAt(SIDE)),
    );
    console.log(`\nThe chart is in ${CHART}.`);
  },
  async shapes() {
    const rows: Row[] = [];
    for (const [name, make, width, height] of SHAPES) {
      rows.push({
        name: `${name}, ${width} × ${height}`,
        values: await compareSolvers(make(width, height), { native, reflood: false }),
      });
    }
    printTable("Other shapes", rows);
  },
  overheads: () => overFamilies(`Other ways of calling, at ${SIDE}²`, (make) => measureOverheads(make(SIDE))),
  scaling: () => overFamilies(`From ${SIDE}² to ten times the cells`, (make) => measureScaling(make, SIDE)),
  async flood() {
    const compare = await loadFloodComparison();
    await overFamilies(`The flood fill alone, at ${SIDE}²`, (make) => compare(make(SIDE)));
  },
  largest: runLargest,
};

const asked = process.argv.slice(2);
if (asked.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`The sections are: ${Object.keys(SECTIONS).join(", ")}`);
  process.exit(2);
}
const openCv = JSON.parse(readFileSync("node_modules/@techstark/opencv-js/package.json", "utf8")).version;
console.log(`${cpus()[0].model}, ${cpus().length} cores; Node ${process.version}; OpenCV.js ${openCv}`);
console.log(compiler ?? "There is no g++ on the PATH, so native C++ is skipped.");
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS).filter((name) => name !== "largest"))
  await SECTIONS[name]();
