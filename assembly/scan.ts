// Cells from text. A token is a cell with the gap before it, such as ", 1", and a file keeps to a few.
// Each has a slot of TOKEN bytes in the window: the text, then zeros, and in the last byte its length.
// Even slots are for air and odd ones for cheese. The first two are the ones to expect.

import { countMatch } from "./checks";
import { Layout, SIDE } from "./tiles";

const TOKEN: usize = 32;
const SLOTS: usize = 8;
const POINT: u8 = 0x2e;
const LENGTH: usize = TOKEN - 1;

class Token {
  /** How many bytes, up to TOKEN, are the same at two addresses. */
  @inline static same(a: usize, b: usize): usize {
    const low = i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b)));
    const high = i8x16.bitmask(i8x16.eq(v128.load(a, 16), v128.load(b, 16)));
    return ctz(~(low | (high << 16)));
  }

  /** The first slot whose token the text starts with, or SLOTS. */
  @inline static find(text: usize, tokens: usize): usize {
    let slot: usize = 0;
    while (slot < SLOTS && Token.same(text, tokens + slot * TOKEN) < load<u8>(tokens + slot * TOKEN, LENGTH)) slot++;
    return slot;
  }
}

/**
 * Matches the tokens at `tokens` in the text between `from` and `to`, and
 * writes their cells to the row at the start of the window from `x` on. All are offsets in the window.
 * Returns the bytes matched in the high 16 bits, and the next `x` in the low.
 */
export function match(tokens: usize, from: usize, to: usize, x: usize): usize {
  const row = Layout.window;
  const width = Layout.width;
  const air = row + tokens;
  const airLength = <usize>load<u8>(air, LENGTH);
  const cheeseLength = <usize>load<u8>(air, TOKEN + LENGTH);
  const end = row + to;
  let text = row + from;

  // Tokens of one or two bytes fit a lane, so 16 are matched at a step.
  const stride = min(airLength, cheeseLength);
  const airs = v128.load16_splat(air);
  const cheeses = v128.load16_splat(air, TOKEN);
  const airFits = i8x16.splat(airLength === stride ? -1 : 0);
  const cheeseFits = i8x16.splat(cheeseLength === stride ? -1 : 0);
  for (; stride <= 2 && x + SIDE <= width && text + SIDE * stride <= end; x += SIDE, text += SIDE * stride) {
    const west = stride === 1 ? v128.load8x8_u(text) : v128.load(text);
    const east = stride === 1 ? v128.load8x8_u(text, 8) : v128.load(text, 16);
    const isAir = v128.and(i8x16.narrow_i16x8_s(i16x8.eq(west, airs), i16x8.eq(east, airs)), airFits);
    const isCheese = v128.and(i8x16.narrow_i16x8_s(i16x8.eq(west, cheeses), i16x8.eq(east, cheeses)), cheeseFits);
    if (!i8x16.all_true(v128.or(isAir, isCheese))) break;
    v128.store(row + x, i8x16.neg(isCheese));
    if (!ASC_NO_ASSERT) countMatch(SIDE);
  }

  // One byte tells which token to expect, so a file that keeps to two gives no branch to mispredict.
  const telling = Token.same(air, air + TOKEN);
  const ofCheese = load<u8>(air + telling, TOKEN);
  let length = stride;
  for (; x < width; x++) {
    let slot = usize(load<u8>(text + telling) === ofCheese);
    let next = airLength + ((cheeseLength - airLength) & (0 - slot));
    if (Token.same(text, air + slot * TOKEN) < next) {
      slot = Token.find(text, air);
      if (slot === SLOTS) break;
      next = load<u8>(air + slot * TOKEN, LENGTH);
    }
    if (text + next > end) break;
    length = next;
    store<u8>(row + x, slot & 1);
    text += length;
    if (!ASC_NO_ASSERT) countMatch(1);
  }
  // `0` may be only the start of `0.0`.
  if (text > row + from && load<u8>(text) === POINT) {
    text -= length;
    x--;
  }
  return ((text - row - from) << 16) | x;
}
