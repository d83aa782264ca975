import type { PackedGrid } from "cheese-melt";
import { Board } from "./board.js";
import { byId, choice, field, keepingFocus, onClick } from "./dom.js";
import { Drawing } from "./drawing.js";
import { offerFiles } from "./files.js";
import { listenToKeys, listenToPointers } from "./gestures.js";
import { offerImageOptions } from "./image-options.js";
import { drawLegends, heatPalette, meltPalette } from "./palette.js";
import { offerRace } from "./race.js";
import { offerSaving } from "./saving.js";
import { offerSources } from "./sources.js";
import { type Shown, state } from "./state.js";
import { describeCell, showStatus } from "./status.js";
import { Timeline } from "./timeline.js";

const board = new Board(byId<HTMLCanvasElement>("board"), describeCell);
const timeline = new Timeline(repaint);
const drawing = new Drawing(board, timeline);
let drawn: Shown | undefined;

function repaint(): void {
  const heat = choice("view") === "heatmap";
  byId("melt-legend").hidden = heat;
  byId("heat-legend").hidden = !heat;
  board.paintWith(heat ? heatPalette(timeline.hour, timeline.hours) : meltPalette(timeline.hour));
}

function showResult({ entry, scene }: Shown): void {
  board.show(scene, entry.origin as PackedGrid);
  timeline.load(scene.melted);
  byId("last-hour").textContent = Math.max(1, scene.melted.length).toLocaleString("en");
  if (entry.family === drawn?.entry.family) return;
  board.camera.fit();
  board.forgetTap();
  const tool = entry.blank || entry.unsaved ? "draw" : "pan";
  field(tool).checked = true;
  board.placePen(tool === "draw" && board.shownPen ? board.camera.middle : undefined);
}

function render(): void {
  const { shown, settled } = state;
  keepingFocus(showStatus);
  if (shown && shown !== drawn) showResult(shown);
  drawn = shown;
  board.showCells(drawing.cells);
  // Other cells have no hours yet. The same cells keep theirs, in case what is wanted comes to nothing.
  if (!settled) timeline.goTo(drawing.cells === shown?.entry.origin ? timeline.hour : 0);
}

function cancel(): void {
  drawing.interrupt();
  state.cancel();
}

state.addEventListener("change", render);
field("sides").addEventListener("change", () => state.change({ sides: field("sides").value === "1" ? 1 : 2 }));
byId("view").addEventListener("change", repaint);
onClick("cancel", cancel);
onClick("dismiss", () => state.report());
onClick("undo", () => state.move(-1));
onClick("redo", () => state.move(1));
document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape") cancel();
  const isTyping = (event.target as Element).matches("textarea, [type=number]");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  state.move(key === "y" || event.shiftKey ? 1 : -1);
});

drawLegends();
listenToPointers(board, drawing);
listenToKeys(board, drawing, () => state.settled && timeline.togglePlay());
offerSaving(board, timeline);
offerRace();
offerFiles();
offerImageOptions();
offerSources();
