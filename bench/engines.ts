// The kernel against the baseline in each engine, as a table and a chart.

import { writeFileSync } from "node:fs";
import { drawChart } from "./chart.js";
import { SIDE } from "./grids.js";
import { type Engine, prepareEngines } from "./hosts.js";
import type { Job } from "./in-engine.js";
import { ratios } from "./measure.js";
import { figure, geomeanOf, type Samples, type Table, tableOf } from "./table.js";

const SERIES = [
  { label: "without times", times: false, prefix: "" },
  { label: "with times", times: true, prefix: "times: " },
];

/** The geomean over the grids, in columns whose names start with `prefix`. */
async function columnsOf(engine: Engine, job: Job, prefix: string): Promise<Samples> {
  const outcome = await engine.run(job);
  if (!outcome.startsWith("[")) throw new Error(outcome.trim());
  const grids: number[][][] = JSON.parse(outcome);
  return geomeanOf(
    grids.map(([kernel, baseline]) => ({
      [`${prefix}kernel ms`]: kernel,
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
export async function compareEngines(rounds: number, side = SIDE): Promise<Table> {
  const rows: [string, Samples][] = [];
  for (const engine of await prepareEngines()) {
    try {
      const samples: Samples = {};
      for (const { label, times, prefix } of SERIES) {
        console.error(`Timing ${engine.name}, ${label}`);
        Object.assign(samples, await columnsOf(engine, { side, rounds, times }, prefix));
      }
      rows.push([engine.name, samples]);
    } catch (error) {
      // The other engines' figures are still worth having.
      console.error(`${engine.name} failed: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  if (rows.length === 0) throw new Error("no engine finished");
  const table = tableOf(`Engines, on nine grids at ${side}²`, rows, false);
  const path = `${side === SIDE ? "docs" : "build"}/performance.svg`;
  writeFileSync(path, chartOf(table, side));
  console.error(`The chart is in ${path}`);
  return table;
}
