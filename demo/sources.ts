// Samples, the generator and pasted text.

import type { GridKind } from "cheese-melt/bench";
import sample2636 from "../examples/sample-2636.txt?raw";
import sample2638 from "../examples/sample-2638.txt?raw";
import sealedHoles from "../examples/sealed-holes.txt?raw";
import { byId, element, field } from "./dom.js";
import type { Failure, Origin, Sides } from "./messages.js";
import { state } from "./state.js";

const SAMPLES: [name: string, origin: Origin, sides?: Sides][] = [
  ["Sealed holes", { text: sealedHoles }],
  ["Sample 2638", { text: sample2638 }, 2],
  ["Sample 2636", { text: sample2636 }, 1],
  ["Blank", { kind: "noise", options: { width: 32, height: 20, density: 0 } }],
  ["Swiss", { kind: "swiss", options: { width: 400, height: 240 } }],
  ["Noise", { kind: "noise", options: { width: 320, height: 180, density: 0.6 } }],
  ["Rings", { kind: "rings", options: { width: 129, height: 73 } }],
];

function onSubmit(id: string, action: () => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

function offerSamples(): void {
  for (const [name, origin, sides] of SAMPLES) {
    byId("samples").appendChild(element("button", name)).onclick = () =>
      state.want({ name, origin, noteId: "stage-note", family: {}, blank: name === "Blank" }, sides);
  }
  byId("samples").querySelector("button")?.click();
}

function offerGenerator(): void {
  field("kind").addEventListener("change", () => {
    field("density").disabled = field("kind").value !== "noise";
  });
  onSubmit("generate", () => {
    const kind = field("kind").value as GridKind;
    const [width, height, seed, density] = ["width", "height", "seed", "density"].map((id) => field(id).valueAsNumber);
    const options = { width, height, seed, density: kind === "noise" ? density : undefined };
    state.want({ name: kind, origin: { kind, options }, noteId: "stage-note", family: {} });
  });
}

/** Selects the value at fault, or with none puts the caret there, and scrolls to it. */
function pointAt(area: HTMLTextAreaElement, { line = 1, column = 1 }: Failure): void {
  const lines = area.value.split("\n", line);
  const text = lines[line - 1] ?? "";
  const at = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  const { font, lineHeight } = getComputedStyle(area);
  const ruler = element("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = font;
  area.focus();
  area.setSelectionRange(at, at + (text.slice(column - 1).match(/^(?:[01]|[^\s,;[\]]*)/)?.[0].length ?? 0));
  area.scrollTo(
    ruler.measureText(text.slice(0, column)).width - area.clientWidth / 2,
    line * Number.parseFloat(lineHeight) - area.clientHeight / 2,
  );
  byId("paste").scrollIntoView({ block: "nearest" });
}

function offerPaste(): void {
  const area = byId<HTMLTextAreaElement>("text");
  onSubmit("paste", () => {
    const text = area.value;
    const onFailure = (failure: Failure): void => {
      if (failure.line && area.value === text) pointAt(area, failure);
    };
    state.want({ name: "Pasted text", origin: { text }, noteId: "text-note", family: {}, onFailure });
  });
}

export function offerSources(): void {
  for (const offer of [offerSamples, offerGenerator, offerPaste]) offer();
}
