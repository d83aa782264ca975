import { viewOf } from "../../grid/bits.js";
import { type Matcher, WINDOW_BYTES } from "../../grid/sink.js";

export const TOKEN_BYTES = 32;
export const SLOTS = 8;
const POINT = 0x2e;

/** Does what `match` in assembly/scan.ts does, for a reader that has no Wasm. */
export class ScriptMatcher implements Matcher {
  readonly window = new Uint8Array(WINDOW_BYTES);
  readonly #view = viewOf(this.window);

  constructor(readonly row: { readonly width: number }) {}

  match(tokens: number, from: number, to: number, first: number): number {
    const { window } = this;
    const { width } = this.row;
    let telling = 0;
    while (telling < TOKEN_BYTES && window[tokens + telling] === window[tokens + TOKEN_BYTES + telling]) telling++;
    const ofCheese = window[tokens + TOKEN_BYTES + telling];
    let [at, x] = [from, first];
    for (; x < width; x++) {
      let slot = ((window[at + telling] ^ ofCheese) - 1) >>> 31;
      let length = this.#fit(at, tokens + slot * TOKEN_BYTES);
      for (let other = 0; length === 0 && other < SLOTS; other++) {
        slot = other;
        length = this.#fit(at, tokens + slot * TOKEN_BYTES);
      }
      if (length === 0 || at + length > to || window[at + length] === POINT) break;
      window[x] = slot & 1;
      at += length;
    }
    return ((at - from) << 16) | x;
  }

  /** The token's length if the text starts with it, and otherwise 0. */
  #fit(text: number, token: number): number {
    const view = this.#view;
    const length = this.window[token + TOKEN_BYTES - 1];
    if (length >= TOKEN_BYTES) return 0;
    let differing = 0;
    let i = 0;
    for (; i + 4 < length; i += 4) differing |= view.getInt32(text + i) ^ view.getInt32(token + i);
    differing |= (view.getInt32(text + i) ^ view.getInt32(token + i)) >> (32 - 8 * (length - i));
    return differing ? 0 : length;
  }
}
