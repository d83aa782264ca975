// Opening and dropping files, and the options for images.

import type { ImageOptions } from "cheese-melt";
import { field } from "./dom.js";
import { state } from "./state.js";

function openFile(file: File | undefined): void {
  const [mask, invert, threshold] = [field("mask").checked, field("invert").checked, field("threshold").valueAsNumber];
  const image: ImageOptions = { mask, invert, threshold: mask || Number.isNaN(threshold) ? undefined : threshold };
  field("threshold").disabled = mask;
  if (file)
    state.want({ name: file.name, origin: { file, image }, picture: { file, image }, noteId: "file-note", family: {} });
}

/** The options apply to the wanted grid only if that is an image as it was read, and else to the next one. */
function readAgain(): void {
  openFile(state.history.current?.picture?.file);
}

export function tryOption(option: "invert" | "mask"): void {
  field(option).checked = true;
  readAgain();
}

export function showImageOptions(): void {
  const image = state.history.current?.picture?.image;
  if (!image) return;
  field("invert").checked = image.invert === true;
  field("mask").checked = field("threshold").disabled = image.mask === true;
  if (!image.mask) field("threshold").valueAsNumber = image.threshold ?? 128;
}

export function offerFiles(): void {
  field("file").addEventListener("change", () => {
    openFile(field("file").files?.[0]);
    // So that choosing the same file again, once it is mended, is a change.
    field("file").value = "";
  });
  for (const id of ["invert", "mask", "threshold"]) field(id).addEventListener("change", readAgain);
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") openFile(event.dataTransfer.files[0]);
    });
  }
}
