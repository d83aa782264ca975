export { heatColor } from "./color.js";
export { heatmapPng } from "./heatmap.js";
export { gridFromPng, meltPng, type PngSource } from "./read.js";
