// What --against times in both builds.

import type { Grid, MeltOptions } from "cheese-melt";
import { FAMILIES, SHAPES, SIDE, THIN } from "./grids.js";

export interface Suite {
  about: string;
  grids: Record<string, () => Grid>;
  options?: MeltOptions;
}

function familiesAt(side: number, names = Object.keys(FAMILIES)): Suite["grids"] {
  return Object.fromEntries(names.map((name) => [name, () => FAMILIES[name](side)]));
}

export const SUITES: Record<string, Suite> = {
  4096: { about: `nine grids at ${SIDE}²`, grids: familiesAt(SIDE) },
  100: { about: "nine grids at 100²", grids: familiesAt(100) },
  times: { about: `nine grids at ${SIDE}², with times`, grids: familiesAt(SIDE), options: { times: true } },
  shapes: { about: "other shapes", grids: SHAPES },
  thin: { about: "thin grids, with times", grids: THIN, options: { times: true } },
  huge: { about: "three grids at 24000²", grids: familiesAt(24000, ["solid", "swiss", "noise70"]) },
};
