export { CheeseError, type CheeseErrorCode } from "./base/errors.js";
export type * from "./base/types.js";
export { outsideAir } from "./core/flood.js";
export { heatmapPixels } from "./draw/heatmap.js";
export { formatGrid } from "./grid/format.js";
export { gridAt, meltOrder } from "./grid/times.js";
export { gridFromImage } from "./image/memory.js";
export { fillHoles, melt, meltAsync, startMelt } from "./melt.js";
export { parseGrid } from "./read/parse.js";
