// Opening and dropping files.

import { byId, field } from "./dom.js";
import { openInView } from "./reveal.js";
import { sidesInName } from "./saving.js";
import { state } from "./state.js";

/** A file keeps the rule on show, unless it was saved here under another. Its image options start afresh. */
function openFirst(files: FileList | null, target: EventTarget | null): void {
  if (!files?.length) return;
  const doubts = files.length > 1 ? [{ message: `only the first of the ${files.length} files was opened` }] : [];
  const grid = { name: files[0].name, origin: files[0], sides: sidesInName(files[0].name), doubts };
  // A board that took the drop is in view already, and stays under the pointer.
  if (target === byId("board")) state.open(grid);
  else openInView(grid);
}

export function offerFiles(): void {
  field("file").addEventListener("change", ({ target }) => {
    openFirst(field("file").files, target);
    // So that choosing the same file again, once it is mended, is a change.
    field("file").value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") openFirst(event.dataTransfer.files, event.target);
    });
  }
}
