import { fstatSync } from "node:fs";
import { show } from "../base/errors.js";
import { MAX_SIDE } from "../base/limits.js";
import { computeGrid, type GridKind } from "../bench/generate.js";
import { DECIMAL, numberFlag, parseArguments, UsageError } from "./arguments.js";
import { printGrid } from "./output.js";
import { ProgressBar } from "./progress.js";

const FLAGS = {
  seed: { type: "string" },
  density: { type: "string" },
  format: { type: "string" },
} as const;

export async function generateCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 2);
  const [kind, size] = positionals;
  if (size === undefined) throw new UsageError("generate needs a kind and a size, such as: generate swiss 640x480");
  const [, across, down = across] = /^(\d+)(?:[x×](\d+))?$/i.exec(size) ?? [];
  const [width, height] = [Number(across), Number(down)];
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE)) {
    throw new UsageError(`the size must be WIDTH or WIDTHxHEIGHT, each from 1 to ${MAX_SIDE}, not ${show(size)}`);
  }
  const { format = "text" } = values;
  if (format !== "text" && format !== "pbm") throw new UsageError(`--format must be text or pbm, not ${show(format)}`);
  const seed = numberFlag("seed", values.seed, /^-?\d+$/, "a whole number");
  const density = numberFlag("density", values.density, DECIMAL, "a number from 0 to 1");
  const grid = computeGrid(kind as GridKind, { width, height, seed, density });

  // In a pipe, the command that reads shows the bar.
  const bar = fstatSync(1).isFile() ? new ProgressBar() : undefined;
  await printGrid(grid, format, (done) => bar?.update("writing", done, height));
  bar?.clear();
}
