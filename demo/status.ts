// Everything that is said about the wanted state and its result. All of it is drawn from the state, each time.

import type { Warning } from "cheese-melt";
import type { Cell } from "./board.js";
import { byId, counted, field } from "./dom.js";
import type { Entry } from "./history.js";
import { showImageOptions } from "./image-options.js";
import { state } from "./state.js";

/** The rule, and each image option that is in force. */
export function ruleName({ sides, image }: Entry): string {
  const { threshold, mask, alpha, background, tolerance, invert } = image;
  const options = [
    mask && "mask",
    alpha && "alpha",
    threshold !== undefined && `threshold ${threshold}`,
    background && `background ${background}`,
    tolerance !== undefined && `tolerance ${tolerance}`,
    invert && "inverted",
  ];
  return [`${counted(sides, "side")} exposed`, ...options.filter(Boolean)].join(", ");
}

/** Words that stay the same are left alone, so that they are not read out again. */
function say(id: string, text: string): void {
  if (byId(id).textContent === text) return;
  byId(id).textContent = text;
  byId(id).scrollTop = 0;
}

/** Each message once, with its first line, so that many of one kind cannot bury another. */
function summarise(doubts: Warning[]): string[] {
  return [...new Set(doubts.map(({ message }) => message))].map((message) => {
    const [{ line }, ...others] = doubts.filter((doubt) => doubt.message === message);
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    return line ? `line ${line}${more}: ${message}` : message;
  });
}

/** A failure stands alone until it is dismissed, since a warning beside it would be about another grid. */
function showNotes({ doubts = [] }: Partial<Entry> = {}): void {
  const { failure } = state;
  const error = failure?.isPaste ? undefined : failure?.message;
  say("text-note", failure?.isPaste ? failure.message : "");
  say("note", error ?? summarise(doubts).join("\n"));
  byId("note").classList.toggle("error", !!error);
  byId("dismiss").hidden = !error;
}

export function showStatus(): void {
  const { wanted: entry, settled, shown } = state;
  const result = settled ? shown?.scene : undefined;
  byId("answer").textContent = result ? counted(result.melted.length, "hour") : entry ? "Melting…" : "No grid";
  byId("name").textContent = byId("name").title = entry?.name ?? "";
  byId("size").textContent = result ? `, ${result.grid.width} × ${result.grid.height}` : "";
  byId("rule").textContent = entry ? ruleName(entry) : "";
  byId("sides-in-words").textContent = entry?.sides === 1 ? "one side" : "two sides";
  byId("prompt").hidden = result?.melted.length !== 0;
  byId("timeline").inert = !settled;
  field("sides").value = String(entry?.sides ?? 2);
  field("undo").disabled = !state.canMove(-1);
  field("redo").disabled = !state.canMove(1);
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
