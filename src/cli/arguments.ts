import { type ParseArgsConfig, parseArgs } from "node:util";
import { show } from "../base/errors.js";
import { MAX_SIDE } from "../base/limits.js";
import { GRID_FORMATS, imageRule } from "../base/options.js";
import type { GridFormat, ImageOptions } from "../base/types.js";

export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig["options"]>;
type Parsed<T extends Options> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

/** `parseArgs` would take the -1 of `--seed -1` for an option, so it is joined to its own. */
function withNegativeValues(args: string[], options: Options): string[] {
  const joined: string[] = [];
  for (const arg of args) {
    const [, name] = /^--(\w+)$/.exec(joined.at(-1) ?? "") ?? [];
    const isValue = /^-[\d.]/.test(arg) && options[name]?.type === "string" && !joined.includes("--");
    joined.push(isValue ? `${joined.pop()}=${arg}` : arg);
  }
  return joined;
}

export function parseArguments<T extends Options>(args: string[], options: T, mostPositionals: number): Parsed<T> {
  let parsed: Parsed<T> & { tokens: { kind: string; name?: string }[] };
  try {
    parsed = parseArgs({ args: withNegativeValues(args, options), options, allowPositionals: true, tokens: true });
  } catch (error) {
    const { message } = error as Error;
    throw new UsageError(message.replace(/\. To specify a positional.*/s, "").replace(/(?<=[.?])\n/g, " "));
  }
  const names = parsed.tokens.flatMap(({ name }) => name ?? []);
  const twice = names.find(
    (name, i) => names.indexOf(name) < i && options[name].type === "string" && !options[name].multiple,
  );
  if (twice) throw new UsageError(`--${twice} takes one value, but is given twice`);
  const surplus = parsed.positionals[mostPositionals];
  if (surplus !== undefined) throw new UsageError(`${show(surplus)} is one argument too many`);
  return parsed;
}

export function numberFlag(
  name: string,
  text: string | undefined,
  pattern: RegExp,
  expected: string,
): number | undefined {
  if (text === undefined) return undefined;
  if (!pattern.test(text)) throw new UsageError(`--${name} must be ${expected}, not ${show(text)}`);
  return Number(text);
}

export const WHOLE_NUMBER = /^\d+$/;
export const DECIMAL = /^(\d+(\.\d*)?|\.\d+)(e-?\d+)?$/;

export function sidesFlag(text: string | undefined): 1 | 2 | undefined {
  return numberFlag("sides", text, /^[12]$/, "1 or 2") as 1 | 2 | undefined;
}

export const SEED_FLAGS = { seed: { type: "string" }, density: { type: "string" } } as const;

export function seedFlags({ seed, density }: { seed?: string; density?: string }): { seed?: number; density?: number } {
  return {
    seed: numberFlag("seed", seed, /^-?\d+$/, "a whole number"),
    density: numberFlag("density", density, DECIMAL, "a number from 0 to 1"),
  };
}

const ON = { type: "boolean" } as const;
export const IMAGE_FLAGS = {
  threshold: { type: "string" },
  mask: ON,
  alpha: ON,
  invert: ON,
  background: { type: "string" },
  tolerance: { type: "string" },
} as const;

type ImageFlags = Omit<ImageOptions, "threshold" | "tolerance"> & { threshold?: string; tolerance?: string };

export function imageFlags(values: ImageFlags): ImageOptions {
  const { mask, alpha, invert, background } = values;
  const threshold = numberFlag("threshold", values.threshold, DECIMAL, "a number from 0 to 256");
  const tolerance = numberFlag("tolerance", values.tolerance, DECIMAL, "a number from 0 to 254");
  const options = { threshold, mask, alpha, invert, background, tolerance };
  imageRule(options);
  return options;
}

export function formatFlag(text = "text"): GridFormat {
  const format = GRID_FORMATS.find((name) => name === text);
  if (!format) throw new UsageError(`--format must be one of ${GRID_FORMATS.join(", ")}, not ${show(text)}`);
  if (format === "text" || !process.stdout.isTTY) return format;
  throw new UsageError(`--format ${format} is binary, so a terminal cannot show it. Add > grid.${format} to save it.`);
}

export function sizeArgument(text: string): { width: number; height: number } {
  const [, across, down = across] = /^(\d+)(?:[x×](\d+))?$/i.exec(text) ?? [];
  const [width, height] = [Number(across), Number(down)];
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE)) {
    throw new UsageError(`the size must be WIDTH or WIDTHxHEIGHT, each from 1 to ${MAX_SIDE}, not ${show(text)}`);
  }
  return { width, height };
}
