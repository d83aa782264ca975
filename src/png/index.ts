export type {
  ChunkStream,
  ComputedGrid,
  FileContents,
  FileSource,
  Grid,
  GridWithWarnings,
  HeatmapSource,
  ImageOptions,
  Left,
  MeltAsyncOptions,
  MeltOptions,
  MeltResult,
  MeltTimes,
  Overview,
  PackedGrid,
  Progress,
  TimedMeltResult,
  Warning,
  WithLeft,
  WithOverview,
} from "../base/types.js";
export { heatColor } from "../draw/color.js";
export { heatmapPng } from "./heatmap.js";
export { gridFromPng, meltFile, meltPng, type PngSource } from "./read.js";
