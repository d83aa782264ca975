// For each warning about an image, the options to try instead.

import { type ImageOptions, startMelt, type Warning } from "cheese-melt";
import type { Doubt, Loaded } from "./messages.js";
import { findThreshold } from "./threshold.js";

type Read = (image: ImageOptions) => Promise<Loaded>;

async function shareOfCheese(read: Read, threshold: number): Promise<number> {
  const cheese = startMelt((await read({ threshold })).packed);
  const share = cheese.remaining / (cheese.width * cheese.height);
  cheese.close();
  return share;
}

export async function withCure(warning: Warning, image: ImageOptions, read: Read): Promise<Doubt> {
  const { message, option } = warning;
  const { invert } = image;
  const offer = (what: string, image: ImageOptions): Doubt => ({ ...warning, cure: { label: `Try ${what}`, image } });
  if (option === "mask") return offer("mask", { invert, mask: true });
  if (option === "invert") return offer("invert", { ...image, invert: true });
  // A warning's `option` names only a flag to turn on, so the other cures go by its words.
  if (message.endsWith("inverted needlessly")) return offer("without invert", { ...image, invert: false });
  if (message.endsWith("without alpha")) return offer("without alpha", { invert });
  if (!/(another threshold|by brightness)$/.test(message)) return warning;
  const threshold = await findThreshold((level) => shareOfCheese(read, level));
  return threshold ? offer(`threshold ${threshold}`, { invert, threshold }) : warning;
}
