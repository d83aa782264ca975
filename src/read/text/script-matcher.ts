import { viewOf } from "../../grid/bits.js";
import { type Matcher, WINDOW_BYTES } from "../../grid/sink.js";

export const TOKEN_BYTES = 32;

/** Does what `match` in assembly/scan.ts does, for a reader that has no Wasm. */
export class ScriptMatcher implements Matcher {
  readonly window = new Uint8Array(WINDOW_BYTES);
  readonly #view = viewOf(this.window);

  constructor(readonly row: { readonly width: number }) {}

  match(tokens: number, from: number, to: number, first: number): number {
    const { window } = this;
    const { width } = this.row;
    const view = this.#view;
    let telling = 0;
    while (telling < TOKEN_BYTES && window[tokens + telling] === window[tokens + TOKEN_BYTES + telling]) telling++;
    const ofCheese = window[tokens + TOKEN_BYTES + telling];
    let [at, x] = [from, first];
    for (; x < width; x++) {
      const cell = ((window[at + telling] ^ ofCheese) - 1) >>> 31;
      const token = tokens + cell * TOKEN_BYTES;
      const length = window[token + TOKEN_BYTES - 1];
      if (length >= TOKEN_BYTES || at + length > to) break;
      let differing = 0;
      let i = 0;
      for (; i + 4 < length; i += 4) differing |= view.getInt32(at + i) ^ view.getInt32(token + i);
      if (differing | ((view.getInt32(at + i) ^ view.getInt32(token + i)) >> (32 - 8 * (length - i)))) break;
      window[x] = cell;
      at += length;
    }
    return ((at - from) << 16) | x;
  }
}
