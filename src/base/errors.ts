/** The kinds of `CheeseError`. */
export type CheeseErrorCode =
  "BAD_GRID" | "BAD_INPUT" | "BAD_OPTION" | "TOO_LARGE" | "OUT_OF_MEMORY" | "WASM_UNAVAILABLE";

/** A place in a file, counted in characters from 1. */
export interface Place {
  line: number;
  column: number;
  /** Set where lines mean nothing, so that the message names none. */
  binary?: boolean;
}

export const IN_BINARY: Place = { line: 1, column: 1, binary: true };

/** What is thrown for bad input, a wrong option, a limit that is passed, or a lack of memory or WebAssembly. */
export class CheeseError extends Error {
  override readonly name = "CheeseError";
  /** The kind of error, which stays the same when the message is reworded. */
  readonly code: CheeseErrorCode;
  /** For an error in a file: its line, counted from 1. */
  declare readonly line?: number;
  /** For an error in a file: its column, counted in characters from 1. */
  declare readonly column?: number;

  /** Makes an error. Its message starts with the `place`, if it has one that is not in a `binary` file. */
  constructor(code: CheeseErrorCode, message: string, place?: { line: number; column: number; binary?: boolean }) {
    super(place && !place.binary ? `line ${place.line}, column ${place.column}: ${message}` : message);
    this.code = code;
    if (place) {
      this.line = place.line;
      this.column = place.column;
    }
  }
}

export function badInput(message: string, place = IN_BINARY): CheeseError {
  return new CheeseError("BAD_INPUT", message, place);
}

/** Such as "Uint8Array". Unlike `instanceof`, this works across realms. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Text with nothing in it that is invisible, or that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(/\p{C}/gu, "\ufffd");
}

/** A value as a message shows it: short, and printable. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return `"${printable(value.slice(0, 24))}${value.length > 24 ? "…" : ""}"`;
  }
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  const kind = kindOf(value);
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

/** The message for an argument of the wrong kind. One that only holds what was wanted gets advice of its own. */
export function expected(wanted: string, value: unknown, advice = ""): string {
  const kind = kindOf(value);
  const isDrawn = /Canvas|ImageBitmap|ImageElement|Video/.test(kind) || "getContext" in Object(value);
  if (isDrawn) advice = "Get its pixels from a 2D canvas with getImageData, and pass those.";
  if (kind === "Response" || kind === "Request") {
    advice = `Pass ${kind.toLowerCase()}.body where a stream is taken, and otherwise the bytes from its arrayBuffer().`;
  }
  return `expected ${wanted}, not ${show(value)}${advice && `. ${advice}`}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
