// Saving waits for the wanted result, and then runs beside whatever comes next.

import type { GridFormat } from "cheese-melt";
import type { Board } from "./board.js";
import { download, field, onClick } from "./dom.js";
import type { Entry } from "./history.js";
import { startJob } from "./jobs.js";
import type { Failure, Sides } from "./messages.js";
import { type Shown, state } from "./state.js";
import type { Timeline } from "./timeline.js";

/** A grid's file has no place for the rule, so its name carries that. */
const STEMS = { 1: "cheese-1-side", 2: "cheese-2-sides" };
const EXTENSIONS: Record<GridFormat, string> = { text: "txt", png: "png", pbm: "pbm", npy: "npy" };

export function sidesInName(name: string): Sides | undefined {
  return ([1, 2] as const).find((sides) => name.includes(STEMS[sides]));
}

function offer(id: string, ending: () => string, make: (shown: Shown) => Promise<Blob | null | undefined>): void {
  onClick(id, async () => {
    try {
      const shown = await state.result();
      if (!shown) return;
      const [name, blob] = [STEMS[shown.entry.sides] + ending(), await make(shown)];
      if (blob) download(blob, name);
    } catch (failure) {
      state.report((failure as Failure).message);
    }
  });
}

/** Saving a drawing also settles the strokes that led to it, and the same grid under the other rule. */
function markSaved(saved: Entry): void {
  const at = state.entries.indexOf(saved);
  state.entries.forEach((entry, i) => {
    if (entry.origin === saved.origin || (i < at && entry.family === saved.family)) entry.unsaved = false;
  });
}

export function offerSaving(board: Board, timeline: Timeline): void {
  const format = (): GridFormat => field("format").value as GridFormat;
  offer(
    "save-grid",
    () => `.${EXTENSIONS[format()]}`,
    async ({ scene, entry }) => {
      const file = await startJob("Saving", "gridFile", scene, 0, format()).result;
      if (file) markSaved(entry);
      return file;
    },
  );
  offer(
    "save-snapshot",
    () => `-hour-${timeline.hour}.${EXTENSIONS[format()]}`,
    ({ scene }) => startJob("Saving", "gridFile", scene, timeline.hour, format()).result,
  );
  offer(
    "save-hours",
    () => "-hours.csv",
    ({ scene }) => startJob("Saving", "hoursFile", scene).result,
  );
  offer(
    "save-heatmap",
    () => "-heatmap.png",
    ({ scene }) => startJob("Saving", "heatmapFile", scene).result,
  );
  offer(
    "save-picture",
    () => `-hour-${timeline.hour}-picture.png`,
    () => {
      board.draw();
      return new Promise((resolve) => board.canvas.toBlob(resolve));
    },
  );
  addEventListener("beforeunload", (event) => {
    if (state.entries.some(({ unsaved }) => unsaved)) event.preventDefault();
  });
}
