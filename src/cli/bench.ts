import { compareThroughput, generateGrid, type Timing } from "../bench/index.js";
import { BitRows } from "../bit-rows.js";
import { collect } from "../collect.js";
import { plural } from "../errors.js";
import { PER_CELL_OUTPUT } from "../limits.js";
import { readFile } from "../read/file.js";
import { Input } from "../read/input.js";
import { HUNGRY } from "../steps.js";
import type { Grid, Warning } from "../types.js";
import { parseArguments } from "./arguments.js";
import { type Opened, withInput } from "./files.js";
import { printWarnings } from "./output.js";

const DEFAULT_SIZE = { width: 2048, height: 2048 };

async function load(opened: Opened): Promise<Grid & { warnings: Warning[] }> {
  if ("grid" in opened) return opened.grid;
  const chunks = opened.chunks[Symbol.asyncIterator]();
  const input = new Input();
  const rows = new BitRows(PER_CELL_OUTPUT);
  for (const steps = readFile(input, rows); ; ) {
    const step = steps.next();
    if (step.done) return { ...collect(rows), warnings: step.value };
    if (step.value === HUNGRY) input.feed((await chunks.next()).value);
  }
}

function describe(name: string, { medianMs, cellsPerSecond, samples }: Timing): string {
  const speed = `${(cellsPerSecond / 1e6).toFixed(1).padStart(8)} million cells a second`;
  return `${name.padEnd(9)}${medianMs.toFixed(medianMs < 1 ? 4 : 2).padStart(10)} ms ${speed}  (median of ${samples})`;
}

export async function benchCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, { json: { type: "boolean" } } as const, 1);
  const [path] = positionals;
  const grid =
    path === undefined ? { ...generateGrid("swiss", DEFAULT_SIZE), warnings: [] } : await withInput(path, {}, load);
  printWarnings(grid.warnings);
  const comparison = await compareThroughput(grid);
  const report = [
    `${path ?? "swiss"}: ${grid.width} × ${grid.height} cells, ${plural(comparison.hours, "hour")}`,
    describe("kernel", comparison.kernel),
    describe("baseline", comparison.baseline),
    `speedup  ${comparison.speedup.toFixed(1).padStart(10)} ×`,
  ];
  process.stdout.write(`${values.json ? JSON.stringify(comparison) : report.join("\n")}\n`);
}
