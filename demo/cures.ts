// For each warning about an image, the options to try instead.

import { type ImageOptions, startMelt, type Warning } from "cheese-melt";
import type { Doubt, Loaded } from "./messages.js";

type Read = (image: ImageOptions) => Promise<Loaded>;

/** Halves its way to a threshold that gives both cheese and air. Colours that are equally bright have none. */
async function findThreshold(read: Read): Promise<number | undefined> {
  for (let threshold = 128, step = 64; step >= 0.5; step /= 2) {
    const cheese = startMelt((await read({ threshold })).packed);
    const share = cheese.remaining / (cheese.width * cheese.height);
    cheese.close();
    if (share > 0 && share < 1) return threshold;
    threshold += share === 0 ? step : -step;
  }
  return undefined;
}

export async function withCure(warning: Warning, image: ImageOptions, read: Read): Promise<Doubt> {
  const { message, option } = warning;
  const { invert } = image;
  const offer = (what: string, image: ImageOptions): Doubt => ({ ...warning, cure: { label: `Try ${what}`, image } });
  if (option === "mask") return offer("mask", { invert, mask: true });
  if (option === "invert") return offer("invert", { ...image, invert: true });
  // A warning's `option` names only a flag to turn on, so the other cures go by its words.
  if (message.endsWith("inverted needlessly")) return offer("without invert", { ...image, invert: false });
  const threshold = /(another threshold|by brightness)$/.test(message) ? await findThreshold(read) : undefined;
  return threshold ? offer(`threshold ${threshold}`, { invert, threshold }) : warning;
}
