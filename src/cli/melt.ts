import { meltInTurns } from "../async/call.js";
import { imageRule } from "../base/options.js";
import type { MeltAsyncOptions, MeltResult, Progress, TimedMeltResult } from "../base/types.js";
import { gridAt } from "../grid/grid-at.js";
import { DECIMAL, numberFlag, parseArguments, UsageError, WHOLE_NUMBER } from "./arguments.js";
import { chunksOf, isStdin, readAnyFile } from "./files.js";
import { complain, printGrid, printWarnings } from "./output.js";
import { ProgressBar } from "./progress.js";
import { checkTarget, saveWhole } from "./save.js";

const FLAGS = {
  sides: { type: "string" },
  last: { type: "boolean" },
  json: { type: "boolean" },
  at: { type: "string" },
  heatmap: { type: "string" },
  threshold: { type: "string" },
  mask: { type: "boolean" },
  invert: { type: "boolean" },
} as const;

async function meltFile(path: string | undefined, options: MeltAsyncOptions): Promise<MeltResult> {
  const typed = isStdin(path) && process.stdin.isTTY;
  if (typed) complain("reading the grid from the terminal; Ctrl-D ends it, and --help explains");
  const bar = new ProgressBar();
  const onProgress = ({ phase, done, total }: Progress): void => {
    if (phase === "melt" || !typed) bar.update(phase === "read" ? "reading" : "melting", done, total);
  };
  const result = await meltInTurns(chunksOf(path), { ...options, onProgress }, readAnyFile).finally(() => bar.clear());
  printWarnings(result.warnings);
  return result;
}

export async function meltCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 1);
  const [path] = positionals;
  const sides = numberFlag("sides", values.sides, /^[12]$/, "1 or 2") as 1 | 2 | undefined;
  const at = numberFlag("at", values.at, WHOLE_NUMBER, "a whole number of hours");
  const threshold = numberFlag("threshold", values.threshold, DECIMAL, "a number from 0 to 256");
  const image = { threshold, invert: values.invert, mask: values.mask };
  imageRule(image);
  if ([values.last, values.json, at !== undefined].filter(Boolean).length > 1) {
    throw new UsageError("--last, --json and --at each choose the output, so give only one");
  }
  const heatmap = values.heatmap === undefined ? undefined : checkTarget(values.heatmap, path);

  const result = await meltFile(path, { sides, times: at !== undefined || heatmap !== undefined, ...image });
  const { width, height, hours, melted } = result;
  if (heatmap) saveWhole(heatmap, (await import("../png/heatmap.js")).heatmapPng(result as TimedMeltResult));
  if (at !== undefined) {
    const { data } = gridAt(result as TimedMeltResult, at);
    await printGrid({ width, height, row: (y, cells) => cells.set(data.subarray(y * width, (y + 1) * width)) }, "text");
  } else if (values.json) process.stdout.write(`${JSON.stringify({ width, height, hours, melted: [...melted] })}\n`);
  else process.stdout.write(values.last ? `${hours}\n${melted.at(-1) ?? 0}\n` : `${hours}\n`);
}
