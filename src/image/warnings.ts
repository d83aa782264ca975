// Judges, from a few facts, whether an image was probably read by the wrong rule, and names the cures.

import type { ImageRule } from "../base/options.js";
import type { ImageWarningCode, Warning } from "../base/types.js";

/** Why one channel in memory is in doubt: its palette, `invert` alone, or being read as a grid of 8 or 16 bits. */
export type OneChannel = "palette" | "invertAlone" | "grid" | "grid16";

export interface Facts {
  rule: ImageRule;
  oneChannel?: OneChannel | undefined;
  /** The kind of cell that the rule found none of, if any. */
  lacks: "cheese" | "air" | undefined;
  /** Whether the pixels differ at all. */
  varied: boolean;
  /** Whether that option would give both cheese and air. These are known only where a kind is lacking. */
  splitByMask: boolean;
  splitByAlpha: boolean;
  /** Whether a pixel that is opaque, or nearly so, was read as air. */
  solidAir: boolean;
  /** The shares of the edge that were read as cheese, and that are fully clear, faint, or plain to see but zero. */
  edge: { cheese: number; clear: number; faint: number; zero: number };
}

/** The options to turn on that a warning's message names, the likelier first. */
export const CURES: { [Code in ImageWarningCode]?: Required<Warning>["option"][] } = {
  INVERT_ALONE: ["mask"],
  SPRITE: ["alpha"],
  FLAT_SPRITE: ["alpha", "mask"],
  FLAT_MASK: ["mask"],
  CHEESE_EDGE: ["invert"],
  ZERO_EDGE: ["invert", "mask"],
};

function warning(code: ImageWarningCode, message: string): Warning {
  const option = CURES[code]?.[0];
  return option ? { message, code, option } : { message, code };
}

function flat({ lacks }: Facts): string {
  return `the image is not all one value, yet it has no ${lacks}`;
}

function cheeseEdge({ edge }: Facts): string {
  return `${edge.cheese < 1 ? "most of the" : "the image's whole"} edge is cheese`;
}

/** An image gets at most one warning. */
export function judge(facts: Facts): Warning[] {
  const found = facts.oneChannel ? judgeOneChannel(facts) : (judgeAlpha(facts) ?? judgeFlat(facts) ?? judgeEdge(facts));
  return found ? [found] : [];
}

function judgeOneChannel(facts: Facts): Warning | undefined {
  const { oneChannel, lacks, varied, edge } = facts;
  if (oneChannel === "palette") {
    const cure = 'To read their colours, give the file to gridFromPng from "cheese-melt/png"';
    return warning("PALETTE", `these values are indices into a palette, and the palette was not used. ${cure}`);
  }
  if (oneChannel === "invertAlone") {
    const cure = "Add mask to make 0 cheese, or threshold: 128 to keep this reading";
    return warning("INVERT_ALONE", `with one channel and invert alone, light values are still cheese. ${cure}`);
  }
  const isFlat = lacks && varied;
  if (!isFlat && edge.cheese <= 0.5) return undefined;
  const doubt = `${isFlat ? flat(facts) : cheeseEdge(facts)}, since with one channel any value but 0 is cheese`;
  const first = oneChannel === "grid" ? "" : "read its file with gridFromPng, or ask for 8-bit pixels and ";
  return warning("GREY_AS_GRID", `${doubt}. If it is a picture in which dark is cheese, ${first}add threshold: 128`);
}

function judgeAlpha(facts: Facts): Warning | undefined {
  const { rule, lacks, varied, edge } = facts;
  if (rule.by !== "alpha") return undefined;
  if (rule.threshold === undefined && varied && edge.clear < 0.5 && edge.clear + edge.faint > 0.5) {
    const cure = "it may be a cut-out with a halo, which needs a threshold of 128 beside alpha";
    return warning("HALO", `the image's edge is faint, but not fully clear: ${cure}`);
  }
  if (!lacks) return undefined;
  const clear = rule.threshold === undefined ? "fully clear" : `below an alpha of ${rule.threshold}`;
  if (lacks === (rule.invert ? "cheese" : "air")) {
    const cure = "it may need to be read by brightness, without alpha";
    return warning("NOTHING_CLEAR", `no pixel of the image is ${clear}: ${cure}`);
  }
  return varied ? warning("ALL_CLEAR", `${flat(facts)}: every pixel is ${clear}`) : undefined;
}

function judgeFlat(facts: Facts): Warning | undefined {
  const { rule, lacks, varied, splitByMask, splitByAlpha, edge } = facts;
  if (!lacks || !varied) return undefined;
  if (edge.clear > 0.5 && splitByAlpha) {
    const sprite = `${flat(facts)}: it may be a sprite, which needs alpha`;
    if (splitByMask) return warning("FLAT_SPRITE", `${sprite}, or a mask`);
    return warning("SPRITE", rule.by === "mask" || rule.threshold !== undefined ? `${sprite} instead` : sprite);
  }
  if (splitByMask) return warning("FLAT_MASK", `${flat(facts)}: it may be a mask`);
  const cure = rule.by === "mask" ? "to be read by brightness" : "another threshold";
  return warning("FLAT", `${flat(facts)}: it may need ${cure}`);
}

function judgeEdge(facts: Facts): Warning | undefined {
  const { rule, solidAir, edge } = facts;
  if (edge.cheese > 0.5) {
    if (rule.invert) return warning("NEEDLESS_INVERT", `${cheeseEdge(facts)}: it may have been inverted needlessly`);
    const inverting = `${cheeseEdge(facts)}: it may need inverting`;
    if (rule.by !== "brightness" || edge.zero <= 0.5) return warning("CHEESE_EDGE", inverting);
    return warning("ZERO_EDGE", `${inverting}, or mask if its values are labels`);
  }
  const noRuleChosen = rule.by === "brightness" && rule.threshold === undefined;
  if (!noRuleChosen || edge.clear <= 0.5 || !solidAir) return undefined;
  const doubt = "the image has a clear ground, but its light parts were read as air";
  return warning("SPRITE", `${doubt}: it may be a sprite, which needs alpha`);
}
