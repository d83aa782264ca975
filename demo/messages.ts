// What the page and its workers say to each other.

import type { Grid, ImageOptions, Warning } from "cheese-melt";
import type { Comparison, GenerateOptions, GridKind } from "cheese-melt/bench";
import type { Packed } from "./packed.js";

export type Sides = 1 | 2;

export type Origin =
  | { text: string }
  | { file: File; image: ImageOptions }
  | { kind: GridKind; options: GenerateOptions }
  | { packed: Packed };

/** A melted grid, with all that is needed to draw any hour of it. */
export interface Scene {
  grid: Grid;
  /** For each cell, cheese or air, the hour at whose end it is outside air. */
  outsideAt: Uint16Array;
  melted: Uint32Array;
}

export interface Jobs {
  melt(origin: Origin, sides: Sides): Promise<{ scene: Scene; packed: Packed; warnings: Warning[]; isImage: boolean }>;
  compare(grid: Grid, sides: Sides): Promise<Comparison>;
  gridFile(scene: Scene, hour: number): Promise<Blob>;
  hoursFile(scene: Scene): Promise<Blob>;
  heatmapFile(scene: Scene): Promise<Blob>;
}

export type Request = { [Name in keyof Jobs]: { name: Name; args: Parameters<Jobs[Name]> } }[keyof Jobs];

export interface Failure {
  message: string;
  line?: number;
  column?: number;
}

export type Reply = { activity: string; share?: number } | { result: unknown } | { failure: Failure };
