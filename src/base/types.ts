/** Cells in row-major order: 0 is air and 1 is cheese. */
export interface Grid {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

/** Zero, `false` and `"0"` are air. Any other number, `true` and `"1"` are cheese. */
export type Cell = number | bigint | boolean | string;

/** A grid too large to hold: `row` is called once for each row, in order, to fill zeroed `cells`. */
export interface ComputedGrid {
  width: number;
  height: number;
  row(y: number, cells: Uint8Array<ArrayBuffer>): void;
}

/** A bit for each cell, as raw PBM has them: `ceil(width / 8)` bytes a row, the first cell in the highest bit. */
export interface PackedGrid {
  width: number;
  height: number;
  bits: Uint8Array;
}

export type GridLike =
  { width: number; height: number; data: ArrayLike<Cell> } | readonly ArrayLike<Cell>[] | ComputedGrid | PackedGrid;

/** A file's text, or its bytes (text, PBM, PGM or .npy). */
export type FileContents = string | Uint8Array | ArrayBuffer;

/** Pixels as sharp and image-js give them: grey; grey and alpha; red, green and blue; or those and alpha. */
export interface Pixels {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Pixels as a canvas's `ImageData` has them, or with 1, 2 or 3 values each. Every value is from 0 to 255. */
export interface PixelValues {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

/** A grid, a file, or pixels, such as those of an `ImageData`. */
export type Source = GridLike | Pixels | FileContents;

/** The parts of a `ReadableStream` that are used, so that no DOM typings are needed. */
export interface ChunkStream {
  getReader(): {
    read(): Promise<{ done: boolean; value?: FileContents | undefined }>;
    cancel(): Promise<void>;
    releaseLock(): void;
  };
}

/** A source, or a file's chunks: a `Blob`, a `ReadableStream`, a Node stream or any async iterable. */
export type AsyncSource = Source | { stream(): ChunkStream } | ChunkStream | AsyncIterable<FileContents>;

/** The kinds of doubt about how an image was read. A later release may add more. */
export type ImageWarningCode =
  | "PALETTE"
  | "INVERT_ALONE"
  | "GREY_AS_GRID"
  | "NOTHING_CLEAR"
  | "ALL_CLEAR"
  | "SPRITE"
  | "FLAT_SPRITE"
  | "FLAT_MASK"
  | "FLAT"
  | "CHEESE_EDGE"
  | "ZERO_EDGE"
  | "NEEDLESS_INVERT";

/** Something that the reader passed over, or has doubts about. */
export interface Warning {
  message: string;
  line?: number;
  /** For a doubt about how an image was read: its kind, which stays the same when the message is reworded. */
  code?: ImageWarningCode;
  /** The option that would probably cure it, if set to true. */
  option?: "invert" | "mask" | "alpha";
}

export interface MeltOptions extends ImageOptions {
  /** Sides on outside air that melt a cell: 2 (the default, problem 2638) or 1 (problem 2636). */
  sides?: 1 | 2 | undefined;
  /** Whether to return each cell's melt hour. */
  times?: boolean | undefined;
  /** Whether to return a melt hour for each block of 16 × 16 cells. */
  overview?: boolean | undefined;
  /** Stops after this hour, and returns the cheese that is left. It goes with neither of those two. */
  until?: number | undefined;
}

export interface Progress {
  phase: "read" | "melt";
  /** Rows read, and then cheese cells melted. */
  done: number;
  total: number | undefined;
}

export interface MeltAsyncOptions extends MeltOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface MeltResult {
  width: number;
  height: number;
  /** Hours until no cheese is left, or until the melt was stopped. */
  hours: number;
  /** `melted[h - 1]` cells melt in hour `h`. */
  melted: Uint32Array<ArrayBuffer>;
  /** With `{ times: true }`: each cell's melt hour, 0 for air. */
  times?: Uint16Array<ArrayBuffer>;
  /** With `{ overview: true }`. */
  overview?: Overview;
  /** With `until`. */
  left?: Left;
  warnings: Warning[];
}

/** The cheese that remains. Its rows may be read in any order, and any number of times. */
export interface Left extends ComputedGrid, PackedGrid {
  bits: Uint8Array<ArrayBuffer>;
}

/** For each block of 16 × 16 cells, from the top left: the hour in which its last cheese melts, or 0. */
export interface Overview {
  width: number;
  height: number;
  hours: number;
  times: Uint16Array<ArrayBuffer>;
}

export interface TimedMeltResult extends MeltResult {
  times: Uint16Array<ArrayBuffer>;
}

export interface WithOverview {
  overview: Overview;
}

export interface WithLeft {
  left: Left;
}

export interface ImageOptions {
  /** A pixel whose luma is below this is cheese: 0 to 256, by default 128. With `alpha`, the least alpha that is. */
  threshold?: number | undefined;
  /** Swaps cheese and air. */
  invert?: boolean | undefined;
  /** Takes any pixel that is neither zero nor fully clear for cheese, in place of a threshold. */
  mask?: boolean | undefined;
  /** Takes any pixel that is not fully clear for cheese, whatever its colour. A `threshold` leaves out fainter ones. */
  alpha?: boolean | undefined;
}

export interface StartOptions extends ImageOptions, Pick<MeltOptions, "sides"> {}

/** A melt that is kept in memory between hours. */
export interface HeldMelt {
  readonly width: number;
  readonly height: number;
  readonly warnings: Warning[];
  /** Hours run so far. */
  readonly hour: number;
  /** Cheese cells left. */
  readonly remaining: number;
  /** `melted[h - 1]` cells melted in hour `h`. */
  readonly melted: Uint32Array<ArrayBuffer>;
  /** Runs that many hours, 1 by default, or fewer if the cheese runs out. Returns the cells that melted. */
  advance(hours?: number): number;
  /** Samples the grid as it is now. It fills `into` in place of a new array. */
  view(options?: ViewOptions, into?: Uint8Array): View;
  /** A copy of the cheese that is left now, which is taken wherever a grid is. */
  left(): Left;
  /** Gives the memory back at once. */
  close(): void;
}

export interface ViewOptions {
  /** The cell at the picture's top left, which may be beyond the grid: 0 by default. */
  x?: number | undefined;
  y?: number | undefined;
  /** The picture's size. By default it reaches the grid's far edges. */
  width?: number | undefined;
  height?: number | undefined;
  /** Cells from one sample to the next: 1 by default. */
  step?: number | undefined;
}

export interface View {
  width: number;
  height: number;
  /** In row-major order: 0 for outside air, 1 for cheese and 2 for sealed air. */
  states: Uint8Array<ArrayBuffer>;
}
