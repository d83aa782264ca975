export { CheeseError, type CheeseErrorCode } from "./base/errors.js";
export type {
  Cell,
  ComputedGrid,
  Grid,
  GridLike,
  GridWithWarnings,
  HeatmapSource,
  HeldMelt,
  ImageOptions,
  Left,
  MeltOptions,
  MeltResult,
  MeltTimes,
  Overview,
  PackedGrid,
  TimedMeltResult,
  View,
  ViewOptions,
  Warning,
  WithLeft,
  WithOverview,
} from "./base/types.js";
export { fillHoles, outsideAir } from "./core/flood.js";
export { startMelt } from "./core/held.js";
export { melt } from "./core/melt.js";
export { heatmapPixels } from "./draw/heatmap.js";
export { gridAt, meltOrder } from "./grid/times.js";
