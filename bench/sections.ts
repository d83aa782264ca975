import type { Grid } from "cheese-melt";
import { ARRAYS, compareOn } from "./arrays.js";
import { compareDropped, compareEngines } from "./engines.js";
import { FILES } from "./files.js";
import { FAMILIES, type Family, SHAPES, SIDE, THIN } from "./grids.js";
import { runLargest } from "./largest.js";
import { measureFile, measureScaling, measureStart, measureWay, WAYS } from "./overheads.js";
import { compareWithOpenCv } from "./rivals/opencv.js";
import { compareWithSharp, PNG_KINDS } from "./rivals/sharp.js";
import { compareSolvers } from "./solvers.js";
import { geomeanOf, type Samples, type Table, tableOf } from "./table.js";

const ENTRIES = { "`cheese-melt`": "cheese-melt", "`cheese-melt/core`": "cheese-melt/core" };
/** Reflooding is cubic in the side, so the steps are shown on a small grid. */
const STEPS_SIDE = 512;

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

/** A row for each case, as the geomean over one irregular grid and one smooth one. */
function onTwoGrids<T>(
  title: string,
  cases: Record<string, T>,
  measure: (grid: Grid, each: T) => Promise<Samples>,
): Promise<Table> {
  const [noise, swiss] = [FAMILIES.noise50(SIDE), FAMILIES.swiss(SIDE)];
  const onBoth = async (each: T): Promise<Samples> =>
    geomeanOf([await measure(noise, each), await measure(swiss, each)]);
  return over(`${title}, at ${SIDE}² on noise50 and swiss`, cases, onBoth, false);
}

function arrays(rounds: number): Promise<Table> {
  return onTwoGrids("From memory", ARRAYS, async (grid, form) => ({
    ...(await compareOn(grid, form, false, rounds)),
    ...(await compareOn(grid, form, true, rounds)),
  }));
}

function files(rounds: number): Promise<Table> {
  const [noise, swiss] = [FAMILIES.noise50(SIDE), FAMILIES.swiss(SIDE)];
  return over(
    `From a file, at ${SIDE}²`,
    FILES,
    (form, name) => {
      const isPng = name.startsWith("PNG");
      return measureFile(isPng ? swiss : noise, form(isPng ? swiss : noise), isPng, rounds);
    },
    false,
  );
}

function besideOpenCv(job: "outsideAir" | "fillHoles", rounds: number): Promise<Table> {
  return overFamilies(`${job} at ${SIDE}²`, (make) => compareWithOpenCv(job, make(SIDE), rounds));
}

function besideSharp(rounds: number): Promise<Table> {
  const swiss = FAMILIES.swiss(SIDE);
  return over(`A PNG of swiss at ${SIDE}²`, PNG_KINDS, (kind) => compareWithSharp(swiss, kind, rounds));
}

interface Section {
  about: string;
  /** `side` and `chart` are for the section engines. */
  run(rounds: number, side?: number, chart?: string): Promise<Table> | Table;
}

export const SECTIONS: Record<string, Section> = {
  4096: { about: `every solver on nine grids at ${SIDE}²`, run: (rounds) => solversAt(SIDE, rounds) },
  engines: {
    about: "the kernel and the baseline in Node, Bun, Deno and three browsers",
    run: compareEngines,
  },
  arrays: { about: "each form of grid in memory, without times and with it", run: arrays },
  files: { about: "each form of file, from bytes to answer", run: files },
  png: { about: "meltPng against decoding with sharp and then melting", run: besideSharp },
  dropped: { about: "a large File on disk beside its bytes, in Chromium and Firefox", run: compareDropped },
  overheads: {
    about: "meltAsync, times, the first call, stepping, pictures and the other steps around a melt",
    run: (rounds) => onTwoGrids("Other ways of calling", WAYS, (grid, way) => measureWay(grid, way, rounds)),
  },
  shapes: {
    about: "every solver on grids that the kernel was not tuned on",
    run: (rounds) => over("Other shapes", SHAPES, (make) => compareSolvers(make(), rounds)),
  },
  thin: {
    about: "times, on grids one or two cells thick",
    run: (rounds) =>
      over("Thin grids, with times", THIN, (make) => compareOn(make(), { make: (grid) => grid }, true, rounds)),
  },
  100: { about: "every solver at the problem's own size, 100²", run: (rounds) => solversAt(100, rounds) },
  1024: { about: "every solver at 1024²", run: (rounds) => solversAt(1024, rounds) },
  steps: { about: `every solver at ${STEPS_SIDE}², with reflooding`, run: (rounds) => solversAt(STEPS_SIDE, rounds) },
  scaling: {
    about: "the time for a cell, with ten times the cells",
    run: (rounds) => overFamilies(`From ${SIDE}² to ten times the cells`, (make) => measureScaling(make, SIDE, rounds)),
  },
  flood: { about: "outsideAir against OpenCV.js", run: (rounds) => besideOpenCv("outsideAir", rounds) },
  holes: { about: "fillHoles from a canvas, against OpenCV.js", run: (rounds) => besideOpenCv("fillHoles", rounds) },
  start: {
    about: "a process that imports the package and melts one cell",
    run: (rounds) => over("Starting a process", ENTRIES, (entry) => measureStart(entry, rounds), false),
  },
  largest: { about: "up to 65,535², once each, in 4.2 GiB", run: runLargest },
};
