import { Board } from "./board.js";
import { brush } from "./brush.js";
import { byId, choice, counted, download, onClick, showNote } from "./dom.js";
import { type Actions, listenToKeys, listenToPointers } from "./gestures.js";
import { cancelJob, runJob } from "./jobs.js";
import type { Failure, Origin, Scene } from "./messages.js";
import { drawLegends, heatPalette, meltPalette } from "./palette.js";
import { showRace } from "./race.js";
import { offerSources } from "./sources.js";
import { Timeline } from "./timeline.js";

const board = new Board(byId<HTMLCanvasElement>("board"));
const timeline = new Timeline(repaint);
const sidesField = byId<HTMLSelectElement>("sides");
/** What is on the board. It is `edited` from the first mark until it has been melted again. */
let shown: { name: string; scene: Scene; sides: 1 | 2; edited: boolean } | undefined;

function repaint(): void {
  const heat = choice("view") === "heatmap";
  byId("melt-legend").hidden = heat;
  byId("heat-legend").hidden = !heat;
  board.paintWith(heat ? heatPalette(timeline.hour, timeline.hours) : meltPalette(timeline.hour));
}

/** Waits for a job, and shows its failure beside the input that it came from. */
async function attempt(noteId: string, job: () => Promise<void>): Promise<Failure | undefined> {
  try {
    await job();
    return undefined;
  } catch (failure) {
    showNote(noteId, (failure as Failure).message, true);
    return failure as Failure;
  }
}

function open(name: string, origin: Origin, noteId: string): Promise<Failure | undefined> {
  const sides = sidesField.value === "1" ? 1 : 2;
  return attempt(noteId, async () => {
    const scene = await runJob("Reading", "melt", origin, sides);
    if (!scene) return;
    shown = { name, scene, sides, edited: false };
    sidesField.value = String(sides);
    byId("answer").textContent = counted(scene.melted.length, "hour");
    byId("summary").textContent = `${name}, ${scene.grid.width} × ${scene.grid.height}`;
    byId("last-hour").textContent = Math.max(1, scene.melted.length).toLocaleString("en");
    byId("race").replaceChildren();
    showNote(
      noteId,
      scene.warnings.map(({ message, line }) => (line ? `line ${line}: ${message}` : message)).join("\n"),
      false,
    );
    board.show(scene);
    timeline.load(scene.melted);
    // On a phone, the inputs are below the board.
    if (scene.warnings.length === 0) board.canvas.scrollIntoView({ block: "nearest" });
  });
}

function meltAgain(): void {
  if (shown) open(shown.name, { grid: shown.scene.grid }, "stage-note");
}

const actions: Actions = {
  mark(from, to, radius) {
    if (!shown) return;
    cancelJob();
    shown.edited = true;
    byId("answer").textContent = "Edited";
    timeline.goTo(0);
    brush(shown.scene, from, to, radius, choice("tool") === "draw" ? 1 : 0);
    board.cellsChanged();
  },
  endStroke: () => shown?.edited && meltAgain(),
  togglePlay: () => timeline.togglePlay(),
};

onClick("compare", () =>
  attempt("compare-note", async () => {
    const comparison = shown && (await runJob("Timing", "compare", shown.scene.grid, shown.sides));
    if (comparison) showRace(comparison);
  }),
);
onClick("save-grid", () =>
  attempt("stage-note", async () => {
    const { hour } = timeline;
    const text = shown && (await runJob("Writing", "format", shown.scene, hour));
    if (text) download(text, `cheese-hour-${hour}.txt`);
  }),
);
onClick("save-picture", () => board.canvas.toBlob((png) => png && download(png, `cheese-hour-${timeline.hour}.png`)));
onClick("cancel", () => {
  if (shown) sidesField.value = String(shown.sides);
});
sidesField.addEventListener("change", meltAgain);
byId("view").addEventListener("change", () => (choice("view") === "heatmap" ? timeline.goTo(0) : repaint()));

drawLegends();
listenToPointers(board, actions);
listenToKeys(board, actions);
offerSources(open);
