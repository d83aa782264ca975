import { type ParseArgsConfig, parseArgs } from "node:util";
import { show } from "../base/errors.js";

export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig["options"]>;
type Parsed<T extends Options> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

export function parseArguments<T extends Options>(args: string[], options: T, mostPositionals: number): Parsed<T> {
  let parsed: Parsed<T>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message.split(/\.\s/)[0]);
  }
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
export const DECIMAL = /^(\d+\.?\d*|\.\d+)(e-?\d+)?$/;
