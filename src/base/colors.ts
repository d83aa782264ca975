// Colours as single numbers, and how far apart they are.

/** A byte each of red, green, blue and alpha, with red in the lowest. */
export type Color = number;

export const TRANSPARENT: Color = 0;
export const BLACK: Color = 0xff000000 | 0;
export const WHITE: Color = 0xffffffff | 0;
/** A pixel with this alpha or more shows more of itself than of what lies under it. */
export const OPAQUE = 128;

export function colorOf(red: number, green: number, blue: number, alpha = 255): Color {
  return red | (green << 8) | (blue << 16) | (alpha << 24);
}

export function channelsOf(color: Color): [red: number, green: number, blue: number, alpha: number] {
  return [color & 255, (color >> 8) & 255, (color >> 16) & 255, color >>> 24];
}

export function isOpaque(color: Color): boolean {
  return color >>> 24 >= OPAQUE;
}

/** The greatest difference between their reds, their greens and their blues. */
export function contrast(a: Color, b: Color): number {
  const red = Math.abs((a & 255) - (b & 255));
  const green = Math.abs(((a >> 8) & 255) - ((b >> 8) & 255));
  const blue = Math.abs(((a >> 16) & 255) - ((b >> 16) & 255));
  return Math.max(red, green, blue);
}

/** How far a colour is from grey. */
export function chromaOf(color: Color): number {
  const red = color & 255;
  const green = (color >> 8) & 255;
  const blue = (color >> 16) & 255;
  return Math.max(red, green, blue) - Math.min(red, green, blue);
}

export function hexOf(color: Color): string {
  const digits = channelsOf(color).map((sample) => sample.toString(16).padStart(2, "0"));
  return `#${digits.slice(0, 3).join("")}`;
}
