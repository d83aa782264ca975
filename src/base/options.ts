import { CheeseError, show } from "./errors.js";
import { type CellLimit, PER_CELL_OUTPUT } from "./limits.js";
import type { ImageOptions, MeltOptions } from "./types.js";

export function checkOption(valid: boolean, name: string, expected: string, value: unknown): void {
  if (!valid) throw new CheeseError("BAD_OPTION", `${name} must be ${expected}, not ${show(value)}`);
}

/** Refuses unknown names too, since a misspelt `sides` would give a wrong answer in silence. */
export function checkNames(options: object, known: readonly string[]): void {
  checkOption(typeof options === "object" && options !== null, "options", "an object", options);
  for (const name of Object.keys(options)) {
    checkOption(known.includes(name), "an option's name", `one of ${known.join(", ")}`, name);
  }
}

export function checkFlag(name: string, value: boolean): void {
  checkOption(typeof value === "boolean", name, "true or false", value);
}

export function checkRange(name: string, value: number, most: number): void {
  checkOption(typeof value === "number" && value >= 0 && value <= most, name, `a number from 0 to ${most}`, value);
}

/** A melt's options, checked and with their defaults. */
export interface Settings extends Required<MeltOptions> {
  /** What the outputs that were asked for can hold. */
  limit: CellLimit | undefined;
}

/** `others` are the further options that the caller takes. */
export function meltSettings(options: MeltOptions, others: readonly string[] = []): Settings {
  checkNames(options, ["sides", "times", ...others]);
  const { sides = 2, times = false } = options;
  checkOption(sides === 1 || sides === 2, "sides", "1 or 2", sides);
  checkFlag("times", times);
  return { sides, times, limit: times ? PER_CELL_OUTPUT : undefined };
}

export const IMAGE_OPTIONS = ["threshold", "invert", "mask"] as const;

export type ImageRule = Required<ImageOptions>;

export function imageRule({ threshold, invert = false, mask = false }: ImageOptions): ImageRule {
  if (threshold !== undefined) checkRange("threshold", threshold, 256);
  checkFlag("invert", invert);
  checkFlag("mask", mask);
  if (mask && threshold !== undefined) throw new CheeseError("BAD_OPTION", "a mask has no threshold, so give only one");
  return { threshold: threshold ?? 128, invert, mask };
}

export function refuseImageOptions(options: ImageOptions): void {
  const name = IMAGE_OPTIONS.find((name) => options[name] !== undefined && options[name] !== false);
  if (name) throw new CheeseError("BAD_OPTION", `${name} is for images: PBM, PGM and PNG`);
}
