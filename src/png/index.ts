export { heatColor } from "../image/color.js";
export { heatmapPng } from "./heatmap.js";
export { type FileSource, gridFromPng, meltFile, meltPng, type PngSource } from "./read.js";
