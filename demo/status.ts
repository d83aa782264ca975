// Everything that is said about the wanted state and its result. All of it is drawn from the state, each time.

import type { Cell } from "./board.js";
import { byId, counted, element, field } from "./dom.js";
import { showImageOptions } from "./files.js";
import type { Entry } from "./history.js";
import { state } from "./state.js";

/** The rule, and each image option that is in force. */
export function ruleName({ sides, image: { threshold, mask, invert } }: Entry): string {
  const options = [mask && "mask", threshold !== undefined && `threshold ${threshold}`, invert && "inverted"];
  return [`${counted(sides, "side")} exposed`, ...options.filter(Boolean)].join(", ");
}

/** A failure stands alone until it is dismissed, since a warning beside it would be about another grid. */
function showNotes(entry: Entry | undefined): void {
  const { failure } = state;
  for (const note of document.querySelectorAll(".note")) note.replaceChildren();
  if (failure) {
    const error = byId(failure.noteId).appendChild(element("p", failure.message));
    error.className = "error";
    // The error of a paste is by its text, and goes with the next try.
    if (failure.noteId !== "text-note") error.appendChild(element("button", "Dismiss")).onclick = () => state.report();
  }
  if (!entry || failure?.noteId === entry.noteId) return;
  for (const { message, line, cure } of entry.doubts ?? []) {
    const note = byId(entry.noteId).appendChild(element("p", line ? `line ${line}: ${message}` : message));
    if (cure) note.appendChild(element("button", cure.label)).onclick = () => state.reread(cure.image);
  }
}

export function showStatus(): void {
  const { history, settled, shown } = state;
  const entry = history.current;
  const result = settled ? shown?.scene : undefined;
  const size = result ? `, ${result.grid.width} × ${result.grid.height}` : "";
  byId("answer").textContent = result ? counted(result.melted.length, "hour") : entry ? "Melting…" : "No grid";
  byId("summary").textContent = (entry?.name ?? "") + size;
  byId("rule").textContent = entry ? ruleName(entry) : "";
  byId("sides-in-words").textContent = entry?.sides === 1 ? "one side" : "two sides";
  byId("prompt").hidden = result?.melted.length !== 0;
  byId("timeline").inert = !settled;
  field("sides").value = String(entry?.sides ?? 2);
  field("undo").disabled = !history.canMove(-1);
  field("redo").disabled = !history.canMove(1);
  showImageOptions(entry);
  showNotes(entry);
}

export function describeCell(cell: Cell | undefined): void {
  if (!cell || !state.settled) {
    byId("cell").textContent = "Point at a cell for its melt hour.";
    return;
  }
  const hour = cell.outsideAt.toLocaleString("en");
  const air = hour === "0" ? "outside air" : `sealed until hour ${hour} ends`;
  byId("cell").textContent =
    `Row ${cell.y + 1}, column ${cell.x + 1}: ${cell.isCheese ? `melts in hour ${hour}` : air}`;
}
