import { meltInTurns, type Outputs } from "../async/call.js";
import { PER_CELL_OUTPUT } from "../base/limits.js";
import type { ComputedGrid, MeltResult, Progress, TimedMeltResult } from "../base/types.js";
import { cheeseAfter } from "../grid/times.js";
import { PNG_POWER } from "../png/chunks.js";
import { chunksOf, isStdin, readAnyFile } from "./files.js";
import { complain, print, printWarnings } from "./output.js";
import { bar } from "./progress.js";
import { type Request, requestOf } from "./request.js";
import { saveWhole } from "./save.js";
import { csvChunks, gridChunks, npyChunks, tableChunks } from "./writers.js";

const TIMES_LIMIT = { ...PER_CELL_OUTPUT, of: "the table of melt hours", cure: "Use --at alone or --heatmap alone." };

/** The least that the kernel must keep for a request. Only the heatmap depends on the size. */
function outputsFor({ at, heatmap, times }: Request): Outputs {
  const perCell = times !== undefined || (at !== undefined && heatmap !== undefined);
  return {
    limit: perCell ? TIMES_LIMIT : undefined,
    forSize(cells) {
      const overview = heatmap !== undefined && cells > 2 ** PNG_POWER;
      return { overview, times: perCell || (heatmap !== undefined && !overview), until: perCell ? undefined : at };
    },
  };
}

function meltFile(request: Request): Promise<MeltResult> {
  const typed = isStdin(request.path) && process.stdin.isTTY;
  if (typed) complain("reading the grid from the terminal; Ctrl-D ends it, and --help explains");
  const onProgress = ({ phase, done, total }: Progress): void => {
    if (phase === "melt") bar.update(done === total ? "collecting" : "melting", done, total);
    else if (!typed) bar.update("reading", done, total);
  };
  return meltInTurns(chunksOf(request.path), { ...request.options, onProgress }, readAnyFile, outputsFor(request));
}

function gridAfter(hour: number, { width, height, times }: TimedMeltResult): ComputedGrid {
  return { width, height, row: (y, cells) => cheeseAfter(hour, times.subarray(y * width, (y + 1) * width), cells) };
}

export async function meltCommand(args: string[]): Promise<void> {
  const request = requestOf(args);
  const { at, heatmap, times } = request;
  const result = await meltFile(request);
  const timed = result as TimedMeltResult;
  const { width, height, hours, melted, overview } = result;
  printWarnings(result.warnings);

  if (overview)
    complain(`past 2^${PNG_POWER} cells, the heatmap is an overview, with a pixel for each block of 16 × 16`);
  if (heatmap) await saveWhole(heatmap, (await import("./heatmap.js")).heatmapChunks(overview ?? timed));
  if (times?.path) await saveWhole(times.path, (times.ending === ".npy" ? npyChunks : csvChunks)(timed, "saving"));

  // On a terminal, the output is its own sign of progress.
  const label = process.stdout.isTTY ? undefined : "writing";
  if (at !== undefined) await print(gridChunks(result.left ?? gridAfter(at, timed), request.format, label));
  else if (times && !times.path) await print(tableChunks(timed, label));
  else if (request.json) await print(`${JSON.stringify({ width, height, hours, melted: [...melted] })}\n`);
  else await print(request.last ? `${hours}\n${melted.at(-1) ?? 0}\n` : `${hours}\n`);
}
