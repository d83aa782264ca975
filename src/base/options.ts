import { type Color, colorOf } from "./colors.js";
import { CheeseError, kindOf, show } from "./errors.js";
import { type CellLimit, PER_CELL_OUTPUT, TIMES_LIMIT } from "./limits.js";
import type { ImageOptions, MeltOptions, SizeOptions } from "./types.js";

export function checkOption(valid: boolean, name: string, expected: string, value: unknown): void {
  if (!valid) throw new CheeseError("BAD_OPTION", `${name} must be ${expected}, not ${show(value)}`);
}

/** Refuses unknown names too, since a misspelt `sides` would give a wrong answer in silence. */
export function checkNames(options: object, known: readonly string[]): void {
  checkOption(typeof options === "object" && options !== null, "options", "an object", options);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) checkOption(false, "an option's name", `one of ${known.join(", ")}`, unknown);
}

function checkFlag(name: string, value: boolean): void {
  checkOption(typeof value === "boolean", name, "true or false", value);
}

export function checkCallback(name: string, value: unknown): void {
  checkOption(value === undefined || typeof value === "function", name, "a function", value);
}

export function checkSignal(signal: AbortSignal | undefined): void {
  checkOption(signal === undefined || typeof signal?.throwIfAborted === "function", "signal", "an AbortSignal", signal);
}

export function checkHour(name: string, hour: number): void {
  checkOption(
    typeof hour === "number" && hour >= 0 && Math.floor(hour) === hour,
    name,
    "a whole number from 0 up",
    hour,
  );
}

export function checkRange(name: string, value: number, most: number): void {
  checkOption(typeof value === "number" && value >= 0 && value <= most, name, `a number from 0 to ${most}`, value);
}

/** Checks an array that a caller gave to be filled. */
export function checkInto(into: ArrayLike<number> | undefined, kind: string, length: number): void {
  if (into === undefined) return;
  checkOption(kindOf(into) === kind, "into", `a ${kind}`, into);
  checkOption(into.length === length, "the length of into", String(length), into.length);
}

export const GRID_FORMATS = ["text", "pbm", "npy", "png"] as const;

/** A melt's options, checked and with their defaults. */
export interface Settings {
  sides: 1 | 2;
  times: boolean;
  overview: boolean;
  until: number | undefined;
  /** The least of `maxCells` and what the outputs can hold. */
  limit: CellLimit | undefined;
}

/** `others` are the further options that the caller takes. */
export function meltSettings(options: MeltOptions, others: readonly string[] = []): Settings {
  checkNames(options, ["sides", "times", "overview", "until", "maxCells", ...others]);
  const { sides = 2, times = false, overview = false, until } = options;
  checkOption(sides === 1 || sides === 2, "sides", "1 or 2", sides);
  checkFlag("times", times);
  checkFlag("overview", overview);
  if (until !== undefined) {
    checkHour("until", until);
    if (times || overview) {
      throw new CheeseError("BAD_OPTION", "until cannot be used with times or overview. Leave one of them out.");
    }
  }
  return { sides, times, overview, until, limit: limitOf(options, times ? TIMES_LIMIT : undefined) };
}

/** The lesser of `maxCells` and a function's `own` limit. */
export function limitOf({ maxCells = Infinity }: SizeOptions, own?: CellLimit): CellLimit {
  checkOption(
    typeof maxCells === "number" && maxCells >= 1 && Math.floor(maxCells) === maxCells,
    "maxCells",
    "a whole number from 1 up",
    maxCells,
  );
  return own && own.cells < maxCells ? own : { cells: maxCells, of: "`maxCells`", cure: "Give a smaller grid." };
}

/** Checks the options of a function that reads a source into a `Grid`, and gives its limit. */
export function readingLimit(options: SizeOptions, own = PER_CELL_OUTPUT): CellLimit {
  checkNames(options, ["maxCells", ...IMAGE_OPTIONS]);
  return limitOf(options, own);
}

export const IMAGE_OPTIONS = ["threshold", "invert", "mask", "alpha", "background", "tolerance"] as const;

/** Enough for the noise of a JPEG, and the same as in sharp's `trim`. */
const TOLERANCE = 10;

/** Which pixels are cheese. By "contrast", they are the opaque ones past `tolerance` from the `background`. */
export interface ImageRule {
  by: "brightness" | "mask" | "alpha" | "contrast";
  threshold?: number | undefined;
  background?: Color;
  tolerance?: number;
  /** A colour for each sample, in place of the picture's own. */
  palette?: Color[] | undefined;
  invert: boolean;
}

/** The rule that the options give. With none, it is to be chosen from the picture. */
export function imageRule(options: ImageOptions): ImageRule | undefined {
  const { threshold, invert = false, mask = false, alpha = false, background, tolerance } = options;
  if (threshold !== undefined) checkRange("threshold", threshold, 256);
  if (tolerance !== undefined) checkRange("tolerance", tolerance, 254);
  checkFlag("invert", invert);
  checkFlag("mask", mask);
  checkFlag("alpha", alpha);
  if (background !== undefined) {
    refuseBeside("background", imageOptionIn({ threshold, mask, alpha }));
    return { by: "contrast", background: colorIn(background), tolerance: Math.floor(tolerance ?? TOLERANCE), invert };
  }
  if (tolerance !== undefined) {
    throw new CheeseError("BAD_OPTION", "tolerance is measured from a background. Give background too.");
  }
  if (!imageOptionIn(options)) return undefined;
  if (!mask) return { by: alpha ? "alpha" : "brightness", threshold, invert };
  refuseBeside("mask", imageOptionIn({ threshold, alpha }));
  return { by: "mask", invert };
}

function refuseBeside(name: string, other: string | undefined): void {
  if (other) throw new CheeseError("BAD_OPTION", `give only one of ${[name, other].sort().join(" and ")}`);
}

function colorIn(background: unknown): Color {
  const digits = typeof background === "string" ? /^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(background) : null;
  const samples = digits ? digits.slice(1).map((pair) => Number.parseInt(pair, 16)) : background;
  const isColor =
    Array.isArray(samples) &&
    samples.length === 3 &&
    [...samples].every((sample) => Number.isInteger(sample) && sample >= 0 && sample <= 255);
  checkOption(isColor, "background", 'a colour such as "#ff00ff" or [255, 0, 255]', background);
  return colorOf(...(samples as [number, number, number]));
}

/** The name of an image option that is in use, if any is. */
function imageOptionIn(options: ImageOptions): string | undefined {
  return IMAGE_OPTIONS.find((name) => options[name] !== undefined && options[name] !== false);
}

/** For a source that is no picture. Of the image options, an array takes only `mask`, and text takes none. */
export function refuseImageOptions(options: ImageOptions, source: "text" | "an array", cure = "Leave it out."): void {
  const name = imageOptionIn(source === "text" ? options : { ...options, mask: false });
  const uses = name === "mask" ? "pictures and arrays" : "pictures";
  if (name) throw new CheeseError("BAD_OPTION", `${name} is for ${uses}, but this is ${source}. ${cure}`);
}
