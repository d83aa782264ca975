import { drive } from "../async/drive.js";
import { inputOf, openStream, type Stream } from "../async/streams.js";
import { plural } from "../base/errors.js";
import type { Grid, Warning } from "../base/types.js";
import { compareThroughput, generateGrid, type Timing } from "../bench/index.js";
import { parse } from "../read/parse.js";
import { parseArguments } from "./arguments.js";
import { chunksOf, readAnyFile } from "./files.js";
import { print, printWarnings } from "./output.js";

const DEFAULT_SIZE = { width: 2048, height: 2048 };

async function load(path: string): Promise<Grid & { warnings: Warning[] }> {
  const stream = openStream(chunksOf(path)) as Stream;
  return drive(parse((sink) => readAnyFile(inputOf(stream), sink, {}))).finally(stream.release);
}

function describe(name: string, { medianMs, cellsPerSecond, samples }: Timing): string {
  const speed = `${(cellsPerSecond / 1e6).toFixed(1).padStart(8)} million cells a second`;
  return `${name.padEnd(9)}${medianMs.toFixed(medianMs < 1 ? 4 : 2).padStart(10)} ms ${speed}  (median of ${samples})`;
}

export async function benchCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, { json: { type: "boolean" } } as const, 1);
  const [path] = positionals;
  const grid = path === undefined ? { ...generateGrid("swiss", DEFAULT_SIZE), warnings: [] } : await load(path);
  printWarnings(grid.warnings);
  const comparison = await compareThroughput(grid);
  const report = [
    `${path ?? "swiss"}: ${grid.width} × ${grid.height} cells, ${plural(comparison.hours, "hour")}`,
    describe("kernel", comparison.kernel),
    describe("baseline", comparison.baseline),
    `speedup  ${comparison.speedup.toFixed(1).padStart(10)} ×`,
  ];
  await print(`${values.json ? JSON.stringify(comparison) : report.join("\n")}\n`);
}
