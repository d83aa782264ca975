import { meltInTurns } from "../async/call.js";
import { meltSettings } from "../base/options.js";
import type { ImageOptions, MeltOptions, MeltResult, Progress, TimedMeltResult } from "../base/types.js";
import { gridAt } from "../grid/grid-at.js";
import { pixelRule } from "../grid/image.js";
import { readSource } from "../read/source.js";
import { DECIMAL, numberFlag, parseArguments, UsageError, WHOLE_NUMBER } from "./arguments.js";
import { isStdin, withInput } from "./files.js";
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
  invert: { type: "boolean" },
} as const;

const readInverted: typeof readSource = (input, sink) =>
  readSource(input, {
    limit: sink.limit,
    open: (width, height) => sink.open(width, height),
    push: (cells) => sink.push(cells.map((cell) => cell ^ 1)),
    scan: () => false,
  });

async function meltFile(
  path: string | undefined,
  settings: MeltOptions,
  image: ImageOptions | undefined,
): Promise<MeltResult> {
  const typed = isStdin(path) && process.stdin.isTTY;
  if (typed) complain("reading the grid from the terminal; Ctrl-D ends it, and --help explains");
  return withInput(path, image ?? {}, async (opened) => {
    if (image && "isPbm" in opened && !opened.isPbm) throw new UsageError("--threshold and --invert are for images");
    const bar = new ProgressBar();
    const onProgress = ({ phase, done, total }: Progress): void => {
      if (phase === "melt" || !typed) bar.update(phase === "read" ? "reading" : "melting", done, total);
    };
    const source = "grid" in opened ? opened.grid : opened.chunks;
    const result = await meltInTurns(source, () => ({
      settings: meltSettings(settings),
      onProgress,
      read: image?.invert && "chunks" in opened ? readInverted : readSource,
    })).finally(() => bar.clear());
    printWarnings("grid" in opened ? opened.grid.warnings : result.warnings);
    return result;
  });
}

export async function meltCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 1);
  const [path] = positionals;
  const sides = numberFlag("sides", values.sides, /^[12]$/, "1 or 2") as 1 | 2 | undefined;
  const at = numberFlag("at", values.at, WHOLE_NUMBER, "a whole number of hours");
  const threshold = numberFlag("threshold", values.threshold, DECIMAL, "a number from 0 to 256");
  const image = threshold !== undefined || values.invert ? { threshold, invert: values.invert } : undefined;
  // Making the rule checks the options, before any input is read.
  if (image) pixelRule(image);
  if ([values.last, values.json, at !== undefined].filter(Boolean).length > 1) {
    throw new UsageError("--last, --json and --at each choose the output, so give only one");
  }
  const heatmap = values.heatmap === undefined ? undefined : checkTarget(values.heatmap, path);

  const result = await meltFile(path, { sides, times: at !== undefined || heatmap !== undefined }, image);
  const { width, height, hours, melted } = result;
  if (heatmap) saveWhole(heatmap, (await import("../png/heatmap.js")).heatmapPng(result as TimedMeltResult));
  if (at !== undefined) {
    const { data } = gridAt(result as TimedMeltResult, at);
    await printGrid({ width, height, row: (y, cells) => cells.set(data.subarray(y * width, (y + 1) * width)) }, "text");
  } else if (values.json) process.stdout.write(`${JSON.stringify({ width, height, hours, melted: [...melted] })}\n`);
  else process.stdout.write(values.last ? `${hours}\n${melted.at(-1) ?? 0}\n` : `${hours}\n`);
}
