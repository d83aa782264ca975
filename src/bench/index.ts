export type * from "../base/types.js";
export { type BaselineOptions, meltBaseline } from "./baseline.js";
export { type CompareOptions, type Comparison, compareThroughput } from "./compare.js";
export { computeGrid, type GenerateOptions, type GridKind, generateGrid } from "./generate.js";
export type { Rival } from "./rival.js";
export type { Timing } from "./timing.js";
