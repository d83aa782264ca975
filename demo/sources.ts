// The ways to choose a grid: samples, the generator, pasted text and files.

import type { GridKind } from "cheese-melt/bench";
import sample2636 from "../examples/sample-2636.txt?raw";
import sample2638 from "../examples/sample-2638.txt?raw";
import { byId, element } from "./dom.js";
import type { Failure, Origin } from "./messages.js";

/** Melts and shows a grid. Messages go to the element `noteId`. Resolves to the failure, if any. */
type Open = (name: string, origin: Origin, noteId: string) => Promise<Failure | undefined>;

const SAMPLES: [name: string, origin: Origin, sides?: string][] = [
  ["Sample 2638", { text: sample2638 }, "2"],
  ["Sample 2636", { text: sample2636 }, "1"],
  ["Blank", { kind: "noise", options: { width: 64, height: 36, density: 0 } }],
  ["Swiss", { kind: "swiss", options: { width: 400, height: 240 } }],
  ["Noise", { kind: "noise", options: { width: 320, height: 180, density: 0.6 } }],
  ["Rings", { kind: "rings", options: { width: 129, height: 73 } }],
];

function field(id: string): HTMLInputElement {
  return byId<HTMLInputElement>(id);
}

function onSubmit(id: string, action: () => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

function offerSamples(open: Open): void {
  for (const [name, origin, sides] of SAMPLES) {
    byId("samples").appendChild(element("button", name)).onclick = () => {
      if (sides) field("sides").value = sides;
      if (name === "Blank") (document.querySelector('[name="tool"][value="draw"]') as HTMLElement).click();
      open(name, origin, "stage-note");
    };
  }
  byId("samples").querySelector("button")?.click();
}

function offerGenerator(open: Open): void {
  field("kind").addEventListener("change", () => {
    field("density").disabled = field("kind").value !== "noise";
  });
  onSubmit("generate", () => {
    const kind = field("kind").value as GridKind;
    const [width, height, seed, density] = ["width", "height", "seed", "density"].map((id) => field(id).valueAsNumber);
    open(
      kind,
      { kind, options: { width, height, seed, density: kind === "noise" ? density : undefined } },
      "generate-note",
    );
  });
}

function offerPaste(open: Open): void {
  const area = byId<HTMLTextAreaElement>("text");
  onSubmit("paste", async () => {
    const text = area.value;
    const failure = await open("Pasted text", { text }, "text-note");
    if (!failure?.line || !failure.column) return;
    const above = text.split("\n", failure.line - 1);
    const at = above.reduce((sum, line) => sum + line.length + 1, failure.column - 1);
    area.focus();
    area.setSelectionRange(at, at + 1);
  });
}

function offerFiles(open: Open): void {
  let last: File | undefined;
  const openFile = (file: File | undefined): void => {
    last = file ?? last;
    if (file) open(file.name, { file, invert: field("invert").checked }, "file-note");
  };
  field("file").addEventListener("change", () => openFile(field("file").files?.[0]));
  // So that choosing the same file again, once it is mended, is a change.
  field("file").addEventListener("click", () => {
    field("file").value = "";
  });
  field("invert").addEventListener("change", () => openFile(last));
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") openFile(event.dataTransfer.files[0]);
    });
  }
}

export function offerSources(open: Open): void {
  for (const offer of [offerSamples, offerGenerator, offerPaste, offerFiles]) offer(open);
}
