// For each warning about an image, the options to try instead.

import { type ImageOptions, startMelt, type Warning } from "cheese-melt";
import type { Cure, Doubt, Loaded } from "./messages.js";
import { findThreshold } from "./threshold.js";

type Read = (image: ImageOptions) => Promise<Loaded>;

const offer = (what: string, image: ImageOptions): Cure => ({ label: `Try ${what}`, image });

async function shareOfCheese(read: Read, threshold: number): Promise<number> {
  const cheese = startMelt((await read({ threshold })).packed);
  const share = cheese.remaining / (cheese.width * cheese.height);
  cheese.close();
  return share;
}

export async function withCures(warning: Warning, image: ImageOptions, read: Read): Promise<Doubt> {
  const { invert } = image;
  if (warning.code === "FLAT") {
    const threshold = await findThreshold((level) => shareOfCheese(read, level));
    return { ...warning, cures: threshold ? [offer(`threshold ${threshold}`, { invert, threshold })] : [] };
  }
  const alpha = offer("alpha", { invert, alpha: true });
  const mask = offer("mask", { invert, mask: true });
  const inverted = offer("invert", { ...image, invert: true });
  const cures: Partial<Record<Required<Warning>["code"], Cure[]>> = {
    SPRITE: [alpha],
    FLAT_SPRITE: [alpha, mask],
    FLAT_MASK: [mask],
    CHEESE_EDGE: [inverted],
    ZERO_EDGE: [inverted, mask],
    NEEDLESS_INVERT: [offer("without invert", { ...image, invert: false })],
    NOTHING_CLEAR: [offer("without alpha", { invert })],
  };
  return { ...warning, cures: warning.code && cures[warning.code] };
}
