import { formatGrid, gridAt, meltAsync, type Overview, type Progress } from "cheese-melt";
import { compareThroughput } from "cheese-melt/bench";
import { heatmapPng } from "cheese-melt/png";
import { addOpeningHours } from "./holes.js";
import { checkCells, load } from "./load.js";
import type { Failure, Jobs, Reply, Request, Scene } from "./messages.js";
import { pack } from "./packed.js";

function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function onProgress({ phase, done, total }: Progress): void {
  reply({ activity: phase === "read" ? "Reading" : "Melting", share: total ? done / total : undefined });
}

/** Each cell's melt hour, with 0 for air. */
function hoursOf({ grid: { width, height, data }, outsideAt, melted }: Scene): Overview {
  return { width, height, hours: melted.length, times: outsideAt.map((hour, i) => hour * data[i]) };
}

const jobs: Jobs = {
  async melt(origin, sides) {
    const { warnings = [], isImage = false, ...grid } = await load(origin);
    checkCells(grid.data.length);
    const { times, melted } = await meltAsync(grid, { sides, times: true, onProgress });
    reply({ activity: "Tracing holes" });
    addOpeningHours(grid, times);
    return {
      scene: { grid, outsideAt: times, melted },
      packed: "packed" in origin ? origin.packed : pack(grid),
      warnings,
      isImage,
    };
  },

  compare: (grid, sides) => compareThroughput(grid, { sides }),

  gridFile: async (scene, hour) => new Blob([formatGrid(gridAt(hoursOf(scene), hour))], { type: "text/plain" }),

  async hoursFile(scene) {
    const { width, height, times } = hoursOf(scene);
    const rows = Array.from({ length: height }, (_, y) => `${times.subarray(y * width, (y + 1) * width)}\n`);
    return new Blob(rows, { type: "text/csv" });
  },

  heatmapFile: async (scene) => new Blob([heatmapPng(hoursOf(scene))], { type: "image/png" }),
};

addEventListener("message", async ({ data: { name, args } }: MessageEvent<Request>) => {
  try {
    const result = await (jobs[name] as (...given: typeof args) => ReturnType<Jobs[typeof name]>)(...args);
    reply({ result }, "scene" in result ? [result.scene.grid.data.buffer, result.scene.outsideAt.buffer] : []);
  } catch (error) {
    const { message, line, column } = error as Failure;
    reply({ failure: { message, line, column } });
  }
});
