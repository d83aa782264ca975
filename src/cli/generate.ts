import { fstatSync } from "node:fs";
import { computeGrid, type GridKind } from "../bench/generate.js";
import { formatFlag, parseArguments, SEED_FLAGS, seedFlags, sizeArgument, UsageError } from "./arguments.js";
import { printGrid } from "./grid.js";

const FLAGS = { ...SEED_FLAGS, format: { type: "string" } } as const;

export async function generateCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 2);
  const [kind, size] = positionals;
  if (size === undefined) throw new UsageError("generate needs a kind and a size, such as: generate swiss 640x480");
  const { width, height } = sizeArgument(size);
  const format = formatFlag(values.format);
  const grid = computeGrid(kind as GridKind, { width, height, ...seedFlags(values) });

  // In a pipe, the command that reads shows the bar.
  await printGrid(grid, format, fstatSync(1).isFile() ? "writing" : undefined);
}
