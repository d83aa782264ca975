/** Cells in row-major order: 0 is air and 1 is cheese. */
export interface Grid {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

/** A grid that was read from a source, with any doubts that the reader had. */
export type GridWithWarnings = Grid & { warnings: Warning[] };

/** Zero, `false` and `"0"` are air. Any whole number above 0, `true` and `"1"` are cheese. */
export type Cell = number | bigint | boolean | string;

/** A grid too large to hold: `row` is called once for each row, in order, to fill zeroed `cells`. */
export interface ComputedGrid {
  width: number;
  height: number;
  /** Fills `cells`, which comes zeroed, with row `y`: 0 is air, and any other value is cheese. */
  row(y: number, cells: Uint8Array<ArrayBuffer>): void;
}

/** A bit for each cell, as raw PBM has them: `ceil(width / 8)` bytes a row, the first cell in the highest bit. */
export interface PackedGrid {
  width: number;
  height: number;
  bits: Uint8Array;
}

/** A grid in memory: row-major cells, an array of rows, a function that fills each row, or packed bits. */
export type GridLike =
  { width: number; height: number; data: ArrayLike<Cell> } | readonly ArrayLike<Cell>[] | ComputedGrid | PackedGrid;

/** A format that `encodeGrid` writes: the problem's text, raw PBM, a .npy of bools, or a PNG of one bit a pixel. */
export type GridFormat = "text" | "pbm" | "npy" | "png";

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
  /** How many values a pixel has. Without this, the length of `data` tells. */
  channels?: number | undefined;
  data: ArrayLike<number>;
}

/** A grid, a file, or pixels, such as those of an `ImageData`. */
export type Source = GridLike | Pixels | FileContents;

/** The parts of a `ReadableStream` that are used, so that no DOM typings are needed. */
export interface ChunkStream {
  /** Locks the stream, and gives a reader of its chunks. */
  getReader(): {
    read(): Promise<{ done: boolean; value?: FileContents | undefined }>;
    cancel(): Promise<void>;
    releaseLock(): void;
  };
}

/** A file's text or bytes, or its chunks: a `File`, a `Blob`, a stream or any async iterable. */
export type FileSource = FileContents | { stream(): ChunkStream } | ChunkStream | AsyncIterable<FileContents>;

/** A grid, pixels or a file, which may come in chunks from a `Blob`, a stream or any async iterable. */
export type AsyncSource = Source | FileSource;

/** Something that the reader passed over, or has doubts about. */
export interface Warning {
  message: string;
  /** For a doubt about a text file: the line that it concerns, counted from 1. */
  line?: number;
  /** For a picture whose edge shows no background, so that what is cheese had to be guessed. */
  code?: "NO_GROUND";
}

/** The largest grid that a function will take. */
export interface SizeOptions {
  /** A grid of more cells than this is `TOO_LARGE`. A service needs it, since a small file can hold a huge grid. */
  maxCells?: number | undefined;
}

/** The rule of a melt, and the largest grid that it will take. */
export interface RuleOptions extends SizeOptions {
  /** Sides on outside air that melt a cell: 2 (the default, problem 2638) or 1 (problem 2636). */
  sides?: 1 | 2 | undefined;
}

/** The options of a function that reads a source into a grid: the largest that it takes, and how it reads a picture. */
export interface ReadOptions extends SizeOptions, ImageOptions {}

/** The options of a melt that takes no picture: its rule, and what it returns beside the hours. */
export interface GridOptions extends RuleOptions {
  /** Whether to return each cell's melt hour. */
  times?: boolean | undefined;
  /** Whether to return a melt hour for each block of 16 × 16 cells. */
  overview?: boolean | undefined;
  /** Stops after this hour, and returns the cheese that is left. It cannot be used with `times` or `overview`. */
  until?: number | undefined;
}

/** The rule of a melt, what it returns beside the hours, and how it reads a picture. */
export interface MeltOptions extends GridOptions, ImageOptions {}

/** The options that a call was given, in which no name is unknown. */
export type Only<Given, Known> = Given & Known & Record<Exclude<keyof Given, keyof Known>, never>;

/** A result, in which all that the options are sure to ask for is there. */
export type ResultOf<Given> = (Given extends { times: true } ? TimedMeltResult : MeltResult) &
  (Given extends { overview: true } ? WithOverview : unknown) &
  (Given extends { until: number } ? WithLeft : unknown);

/** How far a melt has come, as `onProgress` is told. */
export interface Progress {
  phase: "read" | "melt";
  /** Rows read in phase "read", and cheese cells melted in phase "melt", the last of which wait for `times`. */
  done: number;
  /** What `done` counts up to. It is undefined until the grid's height is known. */
  total: number | undefined;
}

/** The options of a melt that does not block: those of `melt`, and ways to stop it and to watch it. */
export interface MeltAsyncOptions extends MeltOptions {
  /** Stops the melt, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called about every 10 ms, and at the end of each phase. If it throws, the melt rejects. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** How long a grid took to melt, and whatever else the options asked for. */
export interface MeltResult {
  width: number;
  height: number;
  /** Hours until no cheese is left, or until the melt was stopped. */
  hours: number;
  /** `melted[h - 1]` cells melt in hour `h`. */
  melted: Uint32Array<ArrayBuffer>;
  /** With `{ times: true }`: each cell's melt hour, 0 for air. */
  times?: Uint16Array<ArrayBuffer>;
  /** With `{ overview: true }`: a melt hour for each block of 16 × 16 cells. */
  overview?: Overview;
  /** With `until`: the cheese that is left after that hour. */
  left?: Left;
  /** Any doubts that the reader had about the source. */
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

/** The result of a melt with `{ times: true }`. */
export interface TimedMeltResult extends MeltResult {
  /** Each cell's melt hour in row-major order, 0 for air. */
  times: Uint16Array<ArrayBuffer>;
}

/** What `{ overview: true }` adds to a result. */
export interface WithOverview {
  /** A melt hour for each block of 16 × 16 cells. */
  overview: Overview;
}

/** What `until` adds to a result. */
export interface WithLeft {
  /** The cheese that is left after hour `until`. */
  left: Left;
}

/** A melt hour for each cell or block, in row-major order: a result with `times`, or an overview. */
export interface MeltTimes {
  width: number;
  height: number;
  times: Uint16Array;
}

/** What a heatmap is drawn from: a result with `times` or `overview`, or an overview alone. */
export type HeatmapSource = (MeltTimes & { hours: number }) | { overview: MeltTimes & { hours: number } };

/** Which pixels of an image are cheese. With none of these, cheese is what stands out from the background. */
export interface ImageOptions {
  /** A pixel whose luma is below this is cheese: 0 to 256. With `alpha`, the least alpha of cheese. */
  threshold?: number | undefined;
  /** Swaps cheese and air. Alone, it takes a luma of 128 or more for cheese. */
  invert?: boolean | undefined;
  /** Takes any pixel that is neither zero nor fully transparent for cheese. In an array, any whole number but 0. */
  mask?: boolean | undefined;
  /** Takes any pixel that is not fully transparent for cheese. A `threshold` leaves out fainter ones. */
  alpha?: boolean | undefined;
  /** Takes any opaque pixel that differs from this colour for cheese: `"#ff00ff"`, `"ff00ff"` or `[255, 0, 255]`. */
  background?: string | readonly number[] | undefined;
  /** How far a channel may be from the `background`'s and still be air: 0 to 254, and 10 by default. */
  tolerance?: number | undefined;
}

/** The options of `startMelt`: the rule, and how it reads an image. */
export interface StartOptions extends RuleOptions, ImageOptions {}

/** A melt that is kept in memory between hours. */
export interface HeldMelt {
  readonly width: number;
  readonly height: number;
  /** Any doubts that the reader had about the source. */
  readonly warnings: Warning[];
  /** Hours run so far. */
  readonly hour: number;
  /** Cheese cells left. */
  readonly remaining: number;
  /** `melted[h - 1]` cells melted in hour `h`. */
  readonly melted: Uint32Array<ArrayBuffer>;
  /** Runs `hours` more hours, 1 by default, or fewer if the cheese runs out. Returns the cells that melted. */
  advance(hours?: number): number;
  /** Samples the grid as it is now. Given `into`, it fills that in place of a new array. */
  view(options?: ViewOptions, into?: Uint8Array): View;
  /** Gives a copy of the cheese that is left now, which is taken wherever a grid is. */
  left(): Left;
  /** Gives the memory back at once. After that, `advance`, `view` and `left` throw. */
  close(): void;
}

/** Which cells of a held melt a view samples. */
export interface ViewOptions {
  /** The column at the picture's left, which may be beyond the grid: 0 by default. */
  x?: number | undefined;
  /** The row at the picture's top, which may be beyond the grid: 0 by default. */
  y?: number | undefined;
  /** The picture's width in samples. By default it reaches the grid's right edge. */
  width?: number | undefined;
  /** The picture's height in samples. By default it reaches the grid's bottom edge. */
  height?: number | undefined;
  /** Cells from one sample to the next: 1 by default. */
  step?: number | undefined;
}

/** A picture of a held melt at one hour. */
export interface View {
  width: number;
  height: number;
  /** In row-major order: 0 for outside air, 1 for cheese and 2 for sealed air. */
  states: Uint8Array<ArrayBuffer>;
}
