export { CheeseError, type CheeseErrorCode } from "./base/errors.js";
export type {
  Cell,
  ComputedGrid,
  Grid,
  GridLike,
  MeltOptions,
  MeltResult,
  Overview,
  TimedMeltResult,
} from "./base/types.js";
export { melt, outsideAir } from "./core/melt.js";
export { gridAt, meltOrder } from "./grid/times.js";
