// How pixels are stored, and what colour each is.

export type Samples = Uint8Array | Uint16Array | Float64Array;
/** A byte each of red, green, blue and alpha, with red in the lowest. */
export type Color = number;

export interface PixelFormat {
  /** Grey or an index; grey and alpha; red, green and blue; or those and alpha. */
  channels: number;
  /** The greatest sample. */
  max: number;
  /** Where there is no alpha: the samples of the one colour that is clear. */
  clear?: number[] | undefined;
  /** The colour of each index. One past its end is black. */
  palette?: Color[] | undefined;
}

export type Picture = { width: number; height: number; format: PixelFormat };

export const BLACK: Color = 0xff000000 | 0;
export const WHITE: Color = 0xffffffff | 0;

export function colorOf(red: number, green: number, blue: number, alpha = 255): Color {
  return red | (green << 8) | (blue << 16) | (alpha << 24);
}

export function channelsOf(color: Color): [red: number, green: number, blue: number, alpha: number] {
  return [color & 255, (color >> 8) & 255, (color >> 16) & 255, color >>> 24];
}

/** A sample on the scale of a byte. Only 0 gives 0, so a small label of 16 bits is not lost. */
export function toByte(sample: number, max: number): number {
  return Math.max(Math.sign(sample), Math.round((sample * 255) / max));
}

/** The alpha of the pixel whose samples start at `at`, from 0 to `max`. */
export function alphaAt(samples: Samples, at: number, { channels, max, clear }: PixelFormat): number {
  if (channels % 2 === 0) return samples[at + channels - 1];
  for (let i = 0; i < channels; i++) if (!clear || samples[at + i] !== clear[i]) return max;
  return 0;
}

export function colorAt(samples: Samples, pixel: number, format: PixelFormat): Color {
  const { channels, max, palette } = format;
  if (palette) return palette[samples[pixel]] ?? BLACK;
  const at = pixel * channels;
  const step = channels < 3 ? 0 : 1;
  const [red, green, blue] = [samples[at], samples[at + step], samples[at + 2 * step]];
  const alpha = alphaAt(samples, at, format);
  if (max === 255) return colorOf(red, green, blue, alpha);
  return colorOf(toByte(red, max), toByte(green, max), toByte(blue, max), toByte(alpha, max));
}
