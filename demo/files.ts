// Opening and dropping files, and the options for images.

import { byId, field } from "./dom.js";
import type { Entry } from "./history.js";
import { sidesInName } from "./saving.js";
import { state } from "./state.js";

const MOST_THRESHOLD = 256;
let thresholdOf: Entry | undefined;

/** A file keeps the rule on show, unless it was saved here under another. Its image options start afresh. */
function openFirst(files: FileList | null, target: EventTarget | null): void {
  if (!files?.length) return;
  const doubts = files.length > 1 ? [{ message: `only the first of the ${files.length} files was opened` }] : [];
  state.open({ name: files[0].name, origin: files[0], sides: sidesInName(files[0].name), doubts });
  // A board that took the drop is in view already, and stays under the pointer.
  if (target !== byId("board")) byId("board").scrollIntoView({ block: "nearest" });
}

/** The field goes back to the threshold in force. */
function refuseThreshold(threshold: number): void {
  thresholdOf = undefined;
  state.report(`A threshold of ${threshold} is out of range. Type a number from 0 to ${MOST_THRESHOLD}.`);
}

/** Mask goes with neither alpha nor a threshold, so the one that was just changed wins. */
function readImageOptions({ target }: Event): void {
  const [invert, alpha] = [field("invert").checked, field("alpha").checked];
  const threshold = field("threshold").value === "" ? undefined : field("threshold").valueAsNumber;
  if (field("mask").checked && target !== field("alpha")) state.reread({ invert, mask: true });
  else if (threshold !== undefined && (threshold < 0 || threshold > MOST_THRESHOLD)) refuseThreshold(threshold);
  else state.reread({ invert, alpha, threshold });
}

export function showImageOptions(entry: Entry | undefined): void {
  const { mask = false, alpha = false, invert = false, threshold } = entry?.image ?? {};
  field("image-options").disabled = !entry?.picture;
  byId("image-hint").textContent = entry?.picture
    ? "These overrule the default, for this image only."
    : "These apply only while an image is open and has not been drawn on.";
  field("invert").checked = invert;
  field("mask").checked = mask;
  field("alpha").checked = alpha;
  field("threshold").disabled = mask;
  byId("threshold-of").textContent = alpha ? "Cheese has an alpha from" : "Cheese is darker than";
  // Setting the value would wipe out what is being typed, so it is set once for each entry.
  if (entry !== thresholdOf) field("threshold").value = String(threshold ?? "");
  thresholdOf = entry;
}

export function offerFiles(): void {
  field("file").addEventListener("change", ({ target }) => {
    openFirst(field("file").files, target);
    // So that choosing the same file again, once it is mended, is a change.
    field("file").value = "";
  });
  byId("image-options").addEventListener("change", readImageOptions);
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") openFirst(event.dataTransfer.files, event.target);
    });
  }
}
