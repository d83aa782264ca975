import { formatGrid, type Grid, meltAsync, type Progress, parseGrid, type Warning } from "cheese-melt";
import { compareThroughput, generateGrid } from "cheese-melt/bench";
import { gridFromPng } from "cheese-melt/png";
import { addOpeningHours } from "./holes.js";
import type { Failure, Jobs, Origin, Reply, Request } from "./messages.js";

const MAX_CELLS = 8192 ** 2;
const MAX_FILE_BYTES = 2 ** 30;
const TOO_LARGE = "the playground takes as many cells as 8192 × 8192; the command takes far more";

function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function load(origin: Origin): Promise<Grid & { warnings?: Warning[] }> {
  if ("grid" in origin) return origin.grid;
  if ("kind" in origin) return generateGrid(origin.kind, origin.options);
  if ("text" in origin) return parseGrid(origin.text);
  if (origin.file.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await origin.file.arrayBuffer());
  const isPng = String.fromCharCode(...bytes.subarray(0, 4)) === "\x89PNG";
  return isPng ? gridFromPng(bytes, { invert: origin.invert }) : parseGrid(bytes);
}

function onProgress({ phase, done, total }: Progress): void {
  reply({ activity: phase === "read" ? "Reading" : "Melting", share: total ? done / total : undefined });
}

const jobs: Jobs = {
  async melt(origin, sides) {
    const { warnings = [], ...grid } = await load(origin);
    if (grid.data.length > MAX_CELLS) throw new Error(TOO_LARGE);
    const { times, melted } = await meltAsync(grid, { sides, times: true, onProgress });
    reply({ activity: "Tracing holes" });
    addOpeningHours(grid, times);
    return { grid, outsideAt: times, melted, warnings };
  },

  compare: (grid, sides) => compareThroughput(grid, { sides }),

  async format({ grid, outsideAt }, hour) {
    const data = grid.data.map((cell, i) => (outsideAt[i] > hour ? cell : 0));
    return new Blob([formatGrid({ ...grid, data })], { type: "text/plain" });
  },
};

addEventListener("message", async ({ data: { name, args } }: MessageEvent<Request>) => {
  try {
    const result = await (jobs[name] as (...given: typeof args) => ReturnType<Jobs[typeof name]>)(...args);
    reply({ result }, "grid" in result ? [result.grid.data.buffer, result.outsideAt.buffer] : []);
  } catch (error) {
    const { message, line, column } = error as Failure;
    reply({ failure: { message, line, column } });
  }
});
