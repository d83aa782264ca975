export { CheeseError, type CheeseErrorCode } from "./base/errors.js";
export type {
  Cell,
  ComputedGrid,
  Grid,
  GridLike,
  HeldMelt,
  Left,
  MeltOptions,
  MeltResult,
  Overview,
  PackedGrid,
  TimedMeltResult,
  View,
  ViewOptions,
} from "./base/types.js";
export { fillHoles, outsideAir } from "./core/flood.js";
export { startMelt } from "./core/held.js";
export { melt } from "./core/melt.js";
export { gridAt, meltOrder } from "./grid/times.js";
export { heatmapPixels } from "./image/heatmap.js";
