export { CheeseError, type CheeseErrorCode } from "./errors.js";
export { formatGrid } from "./format.js";
export { gridAt } from "./grid-at.js";
export { gridFromImage } from "./image.js";
export { melt, outsideAir } from "./melt.js";
export { meltAsync } from "./melt-async.js";
export { parseGrid } from "./parse.js";
export type * from "./types.js";
