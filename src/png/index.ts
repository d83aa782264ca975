export { heatColor } from "../image/color.js";
export { heatmapPng } from "./heatmap.js";
export { gridFromPng, meltPng, type PngSource } from "./read.js";
