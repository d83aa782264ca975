import { writeFileSync } from "node:fs";
import { drawChart } from "./chart.js";
import { FORMS } from "./forms.js";
import { FAMILIES, type Family, SHAPES, SIDE, THIN } from "./grids.js";
import { runLargest } from "./largest.js";
import { loadFloodComparison } from "./opencv.js";
import { measureFile, measureOverheads, measureScaling } from "./overheads.js";
import { compareSolvers, compareWithTimes } from "./solvers.js";
import { type Samples, type Table, tableOf } from "./table.js";

const CHART = "build/performance.svg";
/** Reflooding is cubic in the side, so the steps are shown on a small grid. */
const STEPS_SIDE = 512;
const STEPS: Record<string, string> = {
  "reflood ms": "Reflooding, in TypeScript",
  "TypeScript ms": "Counting sides, in TypeScript",
  "Wasm ms": "Counting sides, in WebAssembly",
  "C++ ms": "Counting sides, in C++",
  "kernel ms": "The tile kernel, in WebAssembly",
};

async function over<T>(
  title: string,
  cases: Record<string, T>,
  measure: (each: T, name: string) => Promise<Samples>,
  withGeomean = true,
): Promise<Table> {
  const rows: [string, Samples][] = [];
  for (const [name, each] of Object.entries(cases)) rows.push([name, await measure(each, name)]);
  return tableOf(title, rows, withGeomean);
}

function overFamilies(title: string, measure: (make: Family) => Promise<Samples>): Promise<Table> {
  return over(title, FAMILIES, measure);
}

function solversAt(side: number, rounds: number): Promise<Table> {
  return overFamilies(`Solvers at ${side}²`, (make) => compareSolvers(make(side), rounds, side <= STEPS_SIDE));
}

async function steps(rounds: number): Promise<Table> {
  const table = await solversAt(STEPS_SIDE, rounds);
  const { figures } = table.rows[table.rows.length - 1];
  const bars = Object.keys(STEPS)
    .filter((column) => column in figures)
    .map((column): [string, number] => [STEPS[column], figures[column].median]);
  writeFileSync(
    CHART,
    drawChart(`Time to melt ${STEPS_SIDE} × ${STEPS_SIDE} cells: geomean of nine grids, log scale`, bars),
  );
  return table;
}

function files(rounds: number): Promise<Table> {
  const [noise, swiss] = [FAMILIES.noise50(SIDE), FAMILIES.swiss(SIDE)];
  return over(
    `From a file, at ${SIDE}²`,
    FORMS,
    (form, name) => {
      const isPng = name.startsWith("PNG");
      return measureFile(isPng ? swiss : noise, form(isPng ? swiss : noise), isPng, rounds);
    },
    false,
  );
}

async function flood(rounds: number): Promise<Table> {
  const compare = await loadFloodComparison();
  return overFamilies(`The flood fill alone, at ${SIDE}²`, (make) => compare(make(SIDE), rounds));
}

export const SECTIONS: Record<string, { about: string; run(rounds: number): Promise<Table> | Table }> = {
  4096: { about: "the headline: every solver on nine grids", run: (rounds) => solversAt(SIDE, rounds) },
  100: { about: "the same at the problem's own size", run: (rounds) => solversAt(100, rounds) },
  1024: { about: "the same at 1024²", run: (rounds) => solversAt(1024, rounds) },
  steps: { about: `each step of the gain, with a chart in ${CHART}`, run: steps },
  shapes: {
    about: "grids that the kernel was not tuned on",
    run: (rounds) => over("Other shapes", SHAPES, (make) => compareSolvers(make(), rounds)),
  },
  thin: {
    about: "times, on grids one or two cells thick",
    run: (rounds) => over("Thin grids, with times", THIN, (make) => compareWithTimes(make(), rounds)),
  },
  files: { about: "each form of file, from bytes to answer", run: files },
  overheads: {
    about: "times, overview, meltAsync and the first call",
    run: (rounds) => overFamilies(`Other ways of calling, at ${SIDE}²`, (make) => measureOverheads(make(SIDE), rounds)),
  },
  scaling: {
    about: "ten times the cells",
    run: (rounds) => overFamilies(`From ${SIDE}² to ten times the cells`, (make) => measureScaling(make, SIDE, rounds)),
  },
  flood: { about: "outsideAir against OpenCV.js", run: flood },
  largest: { about: "up to 65,535², once each, in 4.2 GiB", run: runLargest },
};
