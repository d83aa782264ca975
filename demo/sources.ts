// Samples, the generator and pasted text.

import type { GridKind } from "cheese-melt/bench";
import cheeseUrl from "../examples/cheese.png?inline";
import sample2636 from "../examples/sample-2636.txt?raw";
import sample2638 from "../examples/sample-2638.txt?raw";
import sealedHoles from "../examples/sealed-holes.txt?raw";
import { byId, element, field } from "./dom.js";
import type { Failure, Origin, Sides } from "./messages.js";
import { openInView } from "./reveal.js";
import { state } from "./state.js";

const cheesePng = Uint8Array.from(atob(cheeseUrl.split(",")[1]), (byte) => byte.charCodeAt(0));
const SAMPLES: [name: string, origin: Origin, sides?: Sides][] = [
  ["Sealed holes", new Blob([sealedHoles])],
  ["Sample 2638", new Blob([sample2638]), 2],
  ["Sample 2636", new Blob([sample2636]), 1],
  ["Blank", { kind: "noise", options: { width: 32, height: 20, density: 0 } }],
  ["Cheese", new File([cheesePng], "cheese.png")],
  ["Swiss", { kind: "swiss", options: { width: 400, height: 240 } }],
  ["Noise", { kind: "noise", options: { width: 320, height: 180, density: 0.6 } }],
  ["Rings", { kind: "rings", options: { width: 129, height: 73 } }],
];
/** The fields that each kind takes, beside its size. */
const SETTINGS: Record<string, string[]> = { swiss: ["seed"], noise: ["seed", "density"], maze: ["seed"] };

function onSubmit(id: string, action: () => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

function offerSamples(): void {
  for (const [name, origin, sides] of SAMPLES) {
    byId("samples").appendChild(element("button", name)).onclick = () =>
      state.open({ name, origin, sides, blank: name === "Blank" });
  }
  byId("samples").querySelector("button")?.click();
}

function offerGenerator(): void {
  const enableSettings = (): void => {
    for (const id of SETTINGS.noise) field(id).disabled = !SETTINGS[field("kind").value]?.includes(id);
  };
  field("kind").addEventListener("change", enableSettings);
  // After Back, the browser puts the old kind into its field with no event of change.
  addEventListener("pageshow", enableSettings);
  onSubmit("generate", () => {
    const kind = field("kind").value as GridKind;
    const [width, height] = [field("width").valueAsNumber, field("height").valueAsNumber];
    const used = (SETTINGS[kind] ?? []).map((id) => [id, field(id).valueAsNumber]);
    const name = [kind, ...used.map((setting) => setting.join(" "))].join(", ");
    const options = { width, height, ...Object.fromEntries(used) };
    openInView({ name, origin: { kind, options } });
  });
}

/** Selects the value at fault, or with none puts the caret there, and scrolls to it. */
function pointAt(area: HTMLTextAreaElement, { line = 1, column = 1 }: Failure): void {
  const lines = area.value.split("\n", line);
  const text = lines[line - 1] ?? "";
  const at = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  // Only the page's own layout knows how wide a tab is.
  const ruler = area.form?.appendChild(element("span", text.slice(0, column))) as HTMLElement;
  ruler.className = "ruler";
  const { width } = ruler.getBoundingClientRect();
  ruler.remove();
  area.focus({ preventScroll: true });
  area.setSelectionRange(at, at + (text.slice(column - 1).match(/^(?:[01]|[^\s,;[\]]*)/)?.[0].length ?? 0));
  area.scrollTo(
    width - area.clientWidth / 2,
    line * Number.parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2,
  );
}

function offerPaste(): void {
  const area = byId<HTMLTextAreaElement>("text");
  onSubmit("paste", () => {
    const [text, focused] = [area.value, document.activeElement];
    const onFailure = (failure: Failure): void => {
      // The caret stays with a user who has gone on to something else.
      if (failure.line && area.value === text && document.activeElement === focused) pointAt(area, failure);
    };
    openInView({ name: "Pasted text", origin: new Blob([text]), onFailure });
  });
}

export function offerSources(): void {
  for (const offer of [offerSamples, offerGenerator, offerPaste]) offer();
}
