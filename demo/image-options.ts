// The controls that say which pixels of an image are cheese.

import type { ImageOptions } from "cheese-melt";
import { byId, field } from "./dom.js";
import type { Entry } from "./history.js";
import { state } from "./state.js";

/** The entry whose options are in the fields that are typed into. */
let filledFrom: Entry | undefined;

function numberIn(id: string): number | undefined {
  return field(id).value === "" ? undefined : field(id).valueAsNumber;
}

/** A mask, a threshold and a background rule each other out, so the control that was just changed decides. */
function optionsAfter(id: string): ImageOptions {
  const invert = field("invert").checked;
  if (id === "invert") return { ...state.wanted?.image, invert };
  if (id === "mask") return { invert, mask: field("mask").checked };
  if (id === "alpha" || id === "threshold")
    return { invert, alpha: field("alpha").checked, threshold: numberIn("threshold") };
  if (id === "by-background" && !field(id).checked) return { invert };
  return { invert, background: field("background").value, tolerance: numberIn("tolerance") };
}

function readImageOptions({ target }: Event): void {
  const { id, value, min, max, validity } = target as HTMLInputElement;
  if (validity.rangeUnderflow || validity.rangeOverflow) {
    // The field goes back to the number in force.
    filledFrom = undefined;
    state.report(`A ${id} of ${value} is out of range. Type a number from ${min} to ${max}.`);
  } else state.reread(optionsAfter(id));
}

export function showImageOptions(entry: Entry | undefined): void {
  const { mask = false, alpha = false, invert = false, threshold, background, tolerance } = entry?.image ?? {};
  field("image-options").disabled = !entry?.picture;
  byId("image-hint").textContent = entry?.picture
    ? "These overrule the default, for this image only."
    : "These apply only while an image is open and has not been drawn on.";
  field("invert").checked = invert;
  field("mask").checked = mask;
  field("alpha").checked = alpha;
  field("by-background").checked = background !== undefined;
  byId("threshold-of").textContent = alpha ? "Cheese has an alpha from" : "Cheese is darker than";
  // Setting a value would wipe out what is being typed or picked, so it is set once for each entry.
  if (entry === filledFrom) return;
  filledFrom = entry;
  field("threshold").value = String(threshold ?? "");
  field("tolerance").value = String(tolerance ?? "");
  field("background").value = String(background ?? "#ffffff");
}

export function offerImageOptions(): void {
  byId("image-options").addEventListener("change", readImageOptions);
}
