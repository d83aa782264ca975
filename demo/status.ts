// Everything that is said about the wanted state and its result. All of it is drawn from the state, each time.

import type { Point } from "./board.js";
import { byId, counted, element, field } from "./dom.js";
import { showImageOptions, tryOption } from "./files.js";
import type { Sides } from "./messages.js";
import { state } from "./state.js";

export function ruleName(sides: Sides): string {
  return `${counted(sides, "side")} exposed`;
}

function showNotes(): void {
  const { failure, history } = state;
  const source = history.current;
  for (const note of document.querySelectorAll(".note")) note.replaceChildren();
  if (failure) byId(failure.noteId).appendChild(element("p", failure.message)).className = "error";
  for (const { message, line, option } of source?.warnings ?? []) {
    const note = byId(source?.noteId ?? "").appendChild(element("p", line ? `line ${line}: ${message}` : message));
    if (option && source?.picture)
      note.appendChild(element("button", `Try ${option}`)).onclick = () => tryOption(option);
  }
}

export function showStatus(): void {
  const { history, settled, shown, sides } = state;
  const source = history.current;
  const result = settled ? shown?.scene : undefined;
  const size = result ? `, ${result.grid.width} × ${result.grid.height}` : "";
  byId("answer").textContent = result ? counted(result.melted.length, "hour") : source ? "Melting…" : "No grid";
  byId("summary").textContent = (source?.name ?? "") + size;
  byId("rule").textContent = ruleName(sides);
  byId("sides-in-words").textContent = sides === 1 ? "one side" : "two sides";
  byId("prompt").hidden = result?.melted.length !== 0;
  byId("timeline").inert = !settled;
  field("sides").value = String(sides);
  field("undo").disabled = !history.canMove(-1);
  field("redo").disabled = !history.canMove(1);
  if (!settled) describeCell(undefined);
  showImageOptions();
  showNotes();
}

export function describeCell(at: Point | undefined): void {
  const [x, y] = [Math.floor(at?.x ?? -1), Math.floor(at?.y ?? -1)];
  const scene = state.settled ? state.shown?.scene : undefined;
  if (!scene || x < 0 || y < 0 || x >= scene.grid.width || y >= scene.grid.height) {
    byId("cell").textContent = "Point at a cell for its melt hour.";
    return;
  }
  const cell = y * scene.grid.width + x;
  const hour = scene.outsideAt[cell].toLocaleString("en");
  const air = hour === "0" ? "outside air" : `sealed until hour ${hour} ends`;
  byId("cell").textContent = `Row ${y + 1}, column ${x + 1}: ${scene.grid.data[cell] ? `melts in hour ${hour}` : air}`;
}
