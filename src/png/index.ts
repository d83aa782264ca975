export type * from "../base/types.js";
export { heatColor } from "../draw/color.js";
export { encodeGrid } from "./encode.js";
export { heatmapPng } from "./heatmap.js";
export { gridFromPng, meltFile, meltPng, type PngSource } from "./read.js";
