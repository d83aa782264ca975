export { heatColor, heatmapPng } from "./heatmap.js";
export { gridFromPng, meltPng, type PngSource } from "./read.js";
