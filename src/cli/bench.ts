import { cpus } from "node:os";
import { inputOf, openStream, type Stream } from "../async/streams.js";
import { Turns } from "../async/turns.js";
import { plural, printable } from "../base/errors.js";
import type { Grid } from "../base/types.js";
import { DEFAULTS } from "../bench/generate.js";
import { compareThroughput, type GridKind, generateGrid, type Timing } from "../bench/index.js";
import { parse } from "../read/parse.js";
import {
  DECIMAL,
  numberFlag,
  parseArguments,
  SEED_FLAGS,
  seedFlags,
  sidesFlag,
  sizeArgument,
  UsageError,
} from "./arguments.js";
import { chunksOf, readAnyFile } from "./files.js";
import { asJson, print, printWarnings } from "./output.js";
import { bar } from "./progress.js";
import { packageVersion } from "./version.js";

const FLAGS = {
  kind: { type: "string" },
  size: { type: "string" },
  ...SEED_FLAGS,
  sides: { type: "string" },
  times: { type: "boolean" },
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

/** A generated grid, and a name from which it can be made again. */
function generate(flags: { kind?: string; size?: string; seed?: string; density?: string }): [Grid, string] {
  const { kind = "swiss", size = "2048" } = flags;
  const { seed = DEFAULTS.seed, density = DEFAULTS.density } = seedFlags(flags);
  const grid = generateGrid(kind as GridKind, { ...sizeArgument(size), seed, density });
  return [grid, `${kind}, seed ${seed}${kind === "noise" ? `, density ${density}` : ""}`];
}

export async function benchCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 1);
  const [path] = positionals;
  if (path !== undefined && (values.kind ?? values.size ?? values.seed ?? values.density) !== undefined) {
    throw new UsageError("--kind, --size, --seed and --density generate a grid, so they do not go with a file");
  }
  const options = {
    sides: sidesFlag(values.sides),
    times: values.times,
    time: numberFlag("time", values.time, DECIMAL, "a number of milliseconds"),
  };
  if (path !== "-" || !process.stdin.isTTY) bar.show(path === undefined ? "generating" : "reading");
  const [grid, name] = path === undefined ? generate(values) : [await load(path), path];
  bar.show("timing");
  const comparison = await compareThroughput(grid, options);
  const about = { version: packageVersion(), runtime: runtimeName(), cpu: cpus()[0]?.model.trim() || process.arch };
  if (values.json) return print(asJson({ ...comparison, ...about, grid: name, date: new Date().toISOString() }));

  const { width, height, sides, times, hours, speedup, speedupRange } = comparison;
  const [low, high] = speedupRange.map((ratio) => ratio.toFixed(1));
  const report = [
    `${printable(name)}: ${width} × ${height} cells, ${plural(sides, "side")}, ${times ? "with times, " : ""}${plural(hours, "hour")}`,
    describe("kernel", comparison.kernel),
    describe("baseline", comparison.baseline),
    `speedup  ${speedup.toFixed(1).padStart(10)} ×  (95% interval: ${low} to ${high})`,
    `cheese-melt ${about.version}, ${about.runtime}, ${about.cpu}`,
  ];
  await print(`${report.join("\n")}\n`);
}
