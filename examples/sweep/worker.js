import { melt } from "cheese-melt";
import { computeGrid } from "cheese-melt/bench";

/** A computed grid has a function in it, which cannot cross threads. Its bits can. */
export function generate(options) {
  const { width, height, bits } = melt(computeGrid("noise", options), { until: 0 }).left;
  return { width, height, bits };
}

/** A result is plain data, and crosses as it is. */
export function solve({ grid, sides }) {
  return { sides, ...melt(grid, { sides }) };
}
