import { checkRange } from "../base/options.js";

function toSrgb(linear: number): number {
  const clamped = Math.min(1, Math.max(0, linear));
  return Math.round(255 * (clamped < 0.0031308 ? 12.92 * clamped : 1.055 * clamped ** (1 / 2.4) - 0.055));
}

/**
 * Gives the heatmap's colour as red, green and blue, from deep violet at 0 to pale yellow at 1.
 * @throws `CheeseError` if `fraction` is not from 0 to 1.
 */
export function heatColor(fraction: number): [number, number, number] {
  checkRange("fraction", fraction, 1);
  // A helix in the Oklab colour space, so equal steps look equal, and it keeps its order in greyscale.
  const lightness = 0.3 + 0.62 * fraction;
  const hue = ((285 + 180 * fraction) * Math.PI) / 180;
  const a = 0.135 * Math.cos(hue);
  const b = 0.135 * Math.sin(hue);
  const long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3;
  const medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3;
  const short = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3;
  return [
    toSrgb(4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short),
    toSrgb(-1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short),
    toSrgb(-0.0041960863 * long - 0.7034186147 * medium + 1.707614701 * short),
  ];
}
