export { gridFromPng } from "./grid.js";
export { heatColor, heatmapPng } from "./heatmap.js";
