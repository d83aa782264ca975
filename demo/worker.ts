import { gridAt, meltAsync, type Overview, type Progress } from "cheese-melt";
import { compareThroughput } from "cheese-melt/bench";
import { encodeGrid, heatmapPng } from "cheese-melt/png";
import { addOpeningHours } from "./holes.js";
import { blockKeys } from "./keys.js";
import { load } from "./load.js";
import type { Failure, Jobs, Reply, Request, Scene } from "./messages.js";
import { rewordError } from "./wording.js";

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
  async melt(origin, sides, image) {
    const loaded = await load(origin, image, onProgress).catch(rewordError);
    const result = await meltAsync(loaded.packed, { sides, times: true, onProgress });
    reply({ activity: "Tracing holes" });
    const grid = gridAt(result, 0);
    addOpeningHours(grid, result.times);
    const scene = { grid, outsideAt: result.times, melted: result.melted };
    return { ...loaded, scene: { ...scene, blockKeys: blockKeys(scene) } };
  },

  compare: (grid, options) =>
    compareThroughput(grid, { ...options, onRound: (share) => reply({ activity: "Timing", share }) }),

  gridFile: async (scene, hour, format) => new Blob([...encodeGrid(gridAt(hoursOf(scene), hour), format)]),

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
    const arrays = "scene" in result ? [result.scene.grid.data, result.scene.outsideAt, result.scene.blockKeys] : [];
    reply(
      { result },
      arrays.map(({ buffer }) => buffer),
    );
  } catch (error) {
    const { message, line, column } = error as Failure;
    reply({ failure: { message, line, column } });
  }
});
