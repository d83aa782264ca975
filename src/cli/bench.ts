import { cpus } from "node:os";
import { inputOf, openStream, type Stream } from "../async/streams.js";
import { Turns } from "../async/turns.js";
import { plural } from "../base/errors.js";
import type { Grid } from "../base/types.js";
import { compareThroughput, type GridKind, generateGrid, type Timing } from "../bench/index.js";
import { parse } from "../read/parse.js";
import { DECIMAL, numberFlag, parseArguments, sidesFlag, sizeArgument, UsageError } from "./arguments.js";
import { chunksOf, readAnyFile } from "./files.js";
import { print, printWarnings } from "./output.js";
import { bar } from "./progress.js";
import { packageVersion } from "./version.js";

const FLAGS = {
  kind: { type: "string" },
  size: { type: "string" },
  sides: { type: "string" },
  time: { type: "string" },
  json: { type: "boolean" },
} as const;

async function load(path: string): Promise<Grid> {
  const stream = openStream(chunksOf(path)) as Stream;
  const grid = await new Turns().run(parse((sink) => readAnyFile(inputOf(stream), sink, {}))).finally(stream.release);
  printWarnings(grid.warnings);
  return grid;
}

function describe(name: string, { medianMs, cellsPerSecond, samples }: Timing): string {
  const speed = `${(cellsPerSecond / 1e6).toFixed(1).padStart(8)} million cells a second`;
  return `${name.padEnd(9)}${medianMs.toFixed(medianMs < 1 ? 4 : 2).padStart(10)} ms ${speed}  (median of ${samples})`;
}

function runtimeName(): string {
  const { bun, deno, node } = process.versions;
  return bun ? `Bun ${bun}` : deno ? `Deno ${deno}` : `Node ${node}`;
}

export async function benchCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 1);
  const [path] = positionals;
  if (path !== undefined && (values.kind ?? values.size) !== undefined) {
    throw new UsageError("--kind and --size generate a grid, so they do not go with a file");
  }
  const { kind = "swiss", size = "2048" } = values;
  const options = {
    sides: sidesFlag(values.sides),
    time: numberFlag("time", values.time, DECIMAL, "a number of milliseconds"),
  };
  if (path !== "-" || !process.stdin.isTTY) bar.show(path === undefined ? "generating" : "reading");
  const grid = path === undefined ? generateGrid(kind as GridKind, sizeArgument(size)) : await load(path);
  bar.show("timing");
  const comparison = await compareThroughput(grid, options);
  const about = { version: packageVersion(), runtime: runtimeName(), cpu: cpus()[0]?.model.trim() || process.arch };
  const [low, high] = comparison.speedupRange.map((ratio) => ratio.toFixed(1));
  const report = [
    `${path ?? kind}: ${grid.width} × ${grid.height} cells, ${plural(comparison.hours, "hour")}`,
    describe("kernel", comparison.kernel),
    describe("baseline", comparison.baseline),
    `speedup  ${comparison.speedup.toFixed(1).padStart(10)} ×  (95% interval: ${low} to ${high})`,
    `cheese-melt ${about.version}, ${about.runtime}, ${about.cpu}`,
  ];
  await print(`${values.json ? JSON.stringify({ ...comparison, ...about }) : report.join("\n")}\n`);
}
