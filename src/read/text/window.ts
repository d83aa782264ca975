// The matcher's window. It holds the row being read, then the tokens to look for, then a stretch of the text.
// Tokens are described in assembly/scan.ts.

import { type Matcher, SCRATCH_BYTES, WINDOW_BYTES } from "../../grid/sink.js";
import type { Input } from "../input.js";
import type { Probe } from "./probe.js";
import { SLOTS, TOKEN_BYTES } from "./script-matcher.js";

/** Offsets in the window. The matcher reads a little past each part. */
const TOKENS = SCRATCH_BYTES;
const TEXT = TOKENS + SLOTS * TOKEN_BYTES;
const TEXT_BYTES = WINDOW_BYTES - TEXT - 2 * TOKEN_BYTES;
/** As a token's length: longer than any text can match. */
const UNKNOWN = 255;

export class MatchWindow {
  /** Line breaks in each token. All have the same number, so that lines can be counted from cells. */
  #breaks = 0;
  /** Whether the matcher took any cell at its last try. */
  #helped = false;
  /** The positions in the file of the text that the window holds. */
  #from = 0;
  #to = 0;

  constructor(
    readonly matcher: Matcher,
    readonly input: Input,
  ) {}

  forgetTokens(): void {
    this.matcher.window.fill(UNKNOWN, TOKENS, TEXT);
  }

  /** Makes the text between two positions the first token for a cell. The oldest for that cell is dropped. */
  learn(cell: number, from: number, to: number, breaks: number): void {
    // A lone line break is where a row wraps, and no reason to give up tokens that are working.
    if (to - from >= TOKEN_BYTES || (breaks !== this.#breaks && this.#helped)) return;
    if (breaks !== this.#breaks) this.forgetTokens();
    this.#breaks = breaks;
    const { window } = this.matcher;
    const { bytes, origin } = this.input;
    const first = TOKENS + cell * TOKEN_BYTES;
    for (let slot = first + (SLOTS - 2) * TOKEN_BYTES; slot > first; slot -= 2 * TOKEN_BYTES) {
      window.copyWithin(slot, slot - 2 * TOKEN_BYTES, slot - TOKEN_BYTES);
    }
    for (let i = 0; i < TOKEN_BYTES; i++) window[first + i] = from + i < to ? bytes[from - origin + i] : 0;
    window[first + TOKEN_BYTES - 1] = to - from;
  }

  /** Writes cell `x`, and has the matcher take the probe on past as many more as it can. Returns the next `x`. */
  fill(x: number, cell: number, probe: Probe): number {
    const { position } = probe;
    this.matcher.window[x] = cell;
    if (position < this.#from || position + TOKEN_BYTES > this.#to) this.#load(position);
    const matched = this.matcher.match(TOKENS, TEXT + (position - this.#from), TEXT + (this.#to - this.#from), x + 1);
    const cells = (matched & 0xffff) - (x + 1);
    this.#helped = cells > 0;
    probe.skip(matched >> 16, cells * this.#breaks);
    return x + 1 + cells;
  }

  #load(position: number): void {
    const { bytes, origin, end } = this.input;
    const text = bytes.subarray(position - origin, Math.min(end, position - origin + TEXT_BYTES));
    this.matcher.window.set(text, TEXT);
    this.#from = position;
    this.#to = position + text.length;
  }
}
