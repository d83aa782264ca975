import { meltInTurns, type Outputs } from "../async/call.js";
import { printable } from "../base/errors.js";
import { PER_CELL_OUTPUT, PNG_PIXELS } from "../base/limits.js";
import type { ComputedGrid, MeltResult, Progress, TimedMeltResult } from "../base/types.js";
import { cheeseAfter } from "../grid/times.js";
import { chunksOf, isStdin, readStream, Unreadable } from "./files.js";
import { asJson, complain, print, printWarnings } from "./output.js";
import { bar } from "./progress.js";
import { type Request, requestOf } from "./request.js";
import { save } from "./save.js";
import { timesChunks } from "./times.js";

const TIMES_LIMIT = { ...PER_CELL_OUTPUT, of: "the table of melt hours", cure: "Use --at alone or --heatmap alone." };

/** The least that the kernel must keep for a request. Only the heatmap depends on the size. */
function outputsFor({ at, heatmap, times }: Request): Outputs {
  const perCell = times !== undefined || (at !== undefined && heatmap !== undefined);
  return {
    limit: perCell ? TIMES_LIMIT : undefined,
    forSize(cells) {
      const overview = heatmap !== undefined && cells > PNG_PIXELS;
      return { overview, times: perCell || (heatmap !== undefined && !overview), until: perCell ? undefined : at };
    },
  };
}

function meltPath(path: string | undefined, request: Request): Promise<MeltResult> {
  const typed = isStdin(path) && process.stdin.isTTY;
  if (typed) complain("reading the grid from the terminal; Ctrl-D ends it, and --help explains");
  const onProgress = ({ phase, done, total }: Progress): void => {
    if (phase === "melt") bar.update("melting", done, total);
    else if (!typed) bar.update("reading", done, total);
  };
  return meltInTurns(chunksOf(path), { ...request.options, onProgress }, readStream, outputsFor(request));
}

function gridAfter(hour: number, { width, height, times }: TimedMeltResult): ComputedGrid {
  return { width, height, row: (y, cells) => cheeseAfter(hour, times.subarray(y * width, (y + 1) * width), cells) };
}

function summaryOf({ width, height, hours, melted, warnings }: MeltResult): object {
  return { width, height, hours, melted: [...melted], ...(warnings.length > 0 && { warnings }) };
}

function numbersOf({ hours, melted }: MeltResult, { last }: Request): number[] {
  return last ? [hours, melted.at(-1) ?? 0] : [hours];
}

export function meltCommand(args: string[]): Promise<void> {
  const request = requestOf(args);
  return request.paths.length > 1 ? meltMany(request) : meltOne(request);
}

/** A line for each file. A bad one does not stop the rest. */
async function meltMany(request: Request): Promise<void> {
  for (const file of request.paths) {
    const result = await meltPath(file, request).catch((error: Error) => {
      complain(error instanceof Unreadable ? error.message : `${file}: ${error.message}`);
      process.exitCode = 1;
    });
    if (!result) continue;
    printWarnings(result.warnings, `${file}: `);
    if (request.json) await print(asJson({ file, ...summaryOf(result) }));
    else await print(`${[...numbersOf(result, request), printable(file)].join("\t")}\n`);
  }
}

async function meltOne(request: Request): Promise<void> {
  const { at, heatmap, times } = request;
  const result = await meltPath(request.paths[0], request);
  const timed = result as TimedMeltResult;
  const { overview } = result;
  printWarnings(result.warnings);

  if (overview)
    complain(
      `past 2^${Math.log2(PNG_PIXELS)} cells, the heatmap is an overview, with a pixel for each block of 16 × 16`,
    );
  if (heatmap) await save(heatmap, (await import("./heatmap.js")).heatmapChunks(overview ?? timed));
  if (times && times !== "-") await save(times, timesChunks(timed, times.isNpy ? "npy" : "csv", "saving"));

  // On a terminal, the output is its own sign of progress.
  const label = process.stdout.isTTY ? undefined : "writing";
  if (at !== undefined) {
    const { printGrid } = await import("./grid.js");
    await printGrid(result.left ?? gridAfter(at, timed), request.format, label);
  } else if (times === "-") await print(timesChunks(timed, "table", label));
  else if (request.json) await print(asJson(summaryOf(result)));
  else await print(`${numbersOf(result, request).join("\n")}\n`);
}
