import { fstatSync } from "node:fs";
import { computeGrid, type GridKind } from "../bench/generate.js";
import { DECIMAL, formatFlag, numberFlag, parseArguments, sizeArgument, UsageError } from "./arguments.js";
import { print } from "./output.js";
import { gridChunks } from "./writers.js";

const FLAGS = {
  seed: { type: "string" },
  density: { type: "string" },
  format: { type: "string" },
} as const;

export async function generateCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 2);
  const [kind, size] = positionals;
  if (size === undefined) throw new UsageError("generate needs a kind and a size, such as: generate swiss 640x480");
  const { width, height } = sizeArgument(size);
  const format = formatFlag(values.format);
  const seed = numberFlag("seed", values.seed, /^-?\d+$/, "a whole number");
  const density = numberFlag("density", values.density, DECIMAL, "a number from 0 to 1");
  const grid = computeGrid(kind as GridKind, { width, height, seed, density });

  // In a pipe, the command that reads shows the bar.
  await print(gridChunks(grid, format, fstatSync(1).isFile() ? "writing" : undefined));
}
