export { CheeseError, type CheeseErrorCode } from "./base/errors.js";
export type * from "./base/types.js";
export { fillHoles, outsideAir } from "./core/flood.js";
export { startMelt } from "./core/held.js";
export { melt } from "./core/melt.js";
export { heatmapPixels } from "./draw/heatmap.js";
export { gridAt, meltOrder } from "./grid/times.js";
