// Writes the kernel as text for src/core/binary.d.ts, which describes the format.

/** From the most common in minified JavaScript to the least. */
const CHARACTERS = "inr s(),=.olhafudc{};:&0gwpym[]1*?+#|bv/>x!F2A-<O8^5Mk3SUPIz46BNT_ECGjRLD9W7VHYJZKXqQ%~@";

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  const base = CHARACTERS.length;
  const values = Array.from(bytes, (byte) => (byte + 3) % 256);
  const counts = Array.from({ length: base }, (_, digit) => values.filter((value) => value % base === digit).length);
  const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const digits = counts.map((_, digit) => CHARACTERS[ranked.indexOf(digit)]).join("");
  return {
    digits,
    encoded: values.map((value) => ["", "t", "e"][Math.floor(value / base)] + digits[value % base]).join(""),
  };
}
