// Opening and dropping files, and the options for images.

import { byId, field } from "./dom.js";
import type { Entry } from "./history.js";
import { sidesInName } from "./saving.js";
import { state } from "./state.js";

const [DEFAULT_THRESHOLD, MOST_THRESHOLD] = [128, 256];
let thresholdOf: Entry | undefined;

/** A file keeps the rule on show, unless it was saved here under another. Its image options start afresh. */
function openFirst(files: FileList | null): void {
  if (!files?.length) return;
  const doubts = files.length > 1 ? [{ message: `only the first of the ${files.length} files was opened` }] : [];
  state.open({ name: files[0].name, origin: files[0], sides: sidesInName(files[0].name), doubts });
}

/** The field goes back to the threshold in force. */
function refuseThreshold(threshold: number): void {
  thresholdOf = undefined;
  state.report(`A threshold of ${threshold} is out of range. Type a number from 0 to ${MOST_THRESHOLD}.`);
}

/** Mask, alpha and a threshold exclude each other, so the one that was just changed wins. */
function readImageOptions({ target }: Event): void {
  const chosen = ["mask", "alpha"].map(field).filter(({ checked }) => checked);
  const flag = chosen.find((box) => box === target) ?? chosen[0];
  const [invert, threshold] = [field("invert").checked, field("threshold").valueAsNumber];
  if (flag) state.reread({ invert, [flag.id]: true });
  else if (threshold < 0 || threshold > MOST_THRESHOLD) refuseThreshold(threshold);
  else if (Number.isNaN(threshold) || threshold === DEFAULT_THRESHOLD) state.reread({ invert });
  else state.reread({ invert, threshold });
}

export function showImageOptions(entry: Entry | undefined): void {
  const { mask = false, alpha = false, invert = false, threshold = DEFAULT_THRESHOLD } = entry?.image ?? {};
  field("image-options").disabled = !entry?.picture;
  byId("image-hint").textContent = entry?.picture
    ? "These options apply to this image only."
    : "These options apply only while an image is open and has not been drawn on.";
  field("invert").checked = invert;
  field("mask").checked = mask;
  field("alpha").checked = alpha;
  field("threshold").disabled = mask || alpha;
  // Setting the value would wipe out what is being typed, so it is set once for each entry. Under mask or
  // alpha it stays, to apply again without them.
  if (entry !== thresholdOf && !mask && !alpha) field("threshold").valueAsNumber = threshold;
  thresholdOf = entry;
}

export function offerFiles(): void {
  field("file").addEventListener("change", () => {
    openFirst(field("file").files);
    // So that choosing the same file again, once it is mended, is a change.
    field("file").value = "";
  });
  byId("image-options").addEventListener("change", readImageOptions);
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") openFirst(event.dataTransfer.files);
    });
  }
}
