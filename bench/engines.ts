// Measurements that run in each engine: the kernel against the baseline, and a dropped file against its bytes.

import { writeFileSync } from "node:fs";
import { drawChart } from "./chart.js";
import { SIDE } from "./grids.js";
import { type Engine, prepareEngines } from "./hosts.js";
import type { Job } from "./in-engine.js";
import { ratios, throughputs } from "./measure.js";
import { figure, geomeanOf, type Samples, type Table, tableOf } from "./table.js";

const SERIES = [
  { label: "without times", times: false, prefix: "" },
  { label: "with times", times: true, prefix: "times: " },
];

/** The text of this grid is 134 MB. */
const FILE_SIDE = 8192;

async function samplesFrom<T>(engine: Engine, job: Job): Promise<T[]> {
  const outcome = await engine.run(job);
  if (!outcome.startsWith("[")) throw new Error(outcome.trim());
  return JSON.parse(outcome);
}

/** A row for each engine that finishes. */
async function inEach(title: string, engines: Engine[], measure: (engine: Engine) => Promise<Samples>): Promise<Table> {
  const rows: [string, Samples][] = [];
  for (const engine of engines) {
    try {
      console.error(`Timing ${engine.name}`);
      rows.push([engine.name, await measure(engine)]);
    } catch (error) {
      // The other engines' figures are still worth having.
      console.error(`${engine.name} failed: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  if (rows.length === 0) throw new Error("no engine finished");
  return tableOf(title, rows, false);
}

/** The geomean over the grids, in columns whose names start with `prefix`. */
async function columnsOf(engine: Engine, job: Job, prefix: string): Promise<Samples> {
  const grids = await samplesFrom<number[][]>(engine, job);
  return geomeanOf(
    grids.map(([kernel, baseline]) => ({
      [`${prefix}kernel ms`]: kernel,
      [`${prefix}kernel Mcells/s`]: throughputs(job.side ** 2, kernel),
      [`${prefix}baseline ms`]: baseline,
      [`${prefix}× baseline`]: ratios(baseline, kernel),
    })),
  );
}

function chartOf({ rows }: Table, side: number): string {
  const groups = rows.map(({ name, figures }) => ({
    name,
    bars: SERIES.map(({ prefix }) => {
      const [kernel, baseline] = ["kernel", "baseline"].map((solver) => figures[`${prefix}${solver} ms`].median);
      return { ...figures[`${prefix}× baseline`], note: `${figure(kernel)} ms against ${figure(baseline)}` };
    }),
  }));
  const title = `The kernel's gain on the TypeScript baseline: geomean of nine grids at ${side} × ${side}`;
  const legend = SERIES.map(({ label }) => label);
  return drawChart(title, legend, groups);
}

/** Each series starts its engine afresh, so that neither runs on code that was compiled for the other. */
export async function compareEngines(rounds: number, side = SIDE, chart?: string): Promise<Table> {
  const table = await inEach(`Engines, on nine grids at ${side}²`, await prepareEngines(), async (engine) => {
    const samples: Samples = {};
    for (const { times, prefix } of SERIES) {
      Object.assign(samples, await columnsOf(engine, { measure: "solvers", side, rounds, times }, prefix));
    }
    return samples;
  });
  if (chart) writeFileSync(chart, chartOf(table, side));
  return table;
}

export async function compareDropped(rounds: number): Promise<Table> {
  // Only in these can a Worker put a file on disk.
  const browsers = (await prepareEngines()).filter(({ name }) => /^(Chromium|Firefox)/.test(name));
  return inEach(`A File of text, at ${FILE_SIDE}² on noise50`, browsers, async (browser) => {
    const job: Job = { measure: "droppedFile", side: FILE_SIDE, rounds, times: false };
    const [bytes, file] = await samplesFrom<number[]>(browser, job);
    return { "File ms": file, "bytes ms": bytes, "× its bytes": ratios(file, bytes) };
  });
}
