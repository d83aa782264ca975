export { CheeseError, type CheeseErrorCode } from "./base/errors.js";
export type { Cell, ComputedGrid, Grid, GridLike, MeltOptions, MeltResult, TimedMeltResult } from "./base/types.js";
export { melt, outsideAir } from "./core/melt.js";
export { gridAt } from "./grid/grid-at.js";
