// The warnings for a picture whose background had to be guessed. Each gives options that read it the other way.

import { BLACK, type Color, contrast, hexOf, WHITE } from "../base/colors.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { type Background, isLike, mainColorOf, shareNear } from "./background.js";
import type { Edge } from "./edge.js";
import { type Readable, withValuesAsColors } from "./pixels.js";
import type { Density } from "./sample.js";
import { tallyOf } from "./tally.js";
import { levelsOf, noiseOf, toleranceOf } from "./tolerance.js";

export function noBackground(message: string): Warning[] {
  return [{ code: "NO_GROUND", message }];
}

function optionsFor(background: Color, tolerance: number): string {
  return `\`background: "${hexOf(background)}"\` and \`tolerance: ${tolerance}\``;
}

/** Warns of a frame, of an edge that is half cheese, and of one that has a quarter each of black and white. */
export function* warnOfRivals(
  picture: Readable,
  density: Density,
  { rings: [edge] }: Edge,
  { color, inside }: Background,
  tolerance: number,
): Steps<Warning[]> {
  const isHalfCheese = shareNear(edge, color, tolerance) < 1 / 2;
  const mayBeEither = shareNear(edge, WHITE) > 1 / 4 && shareNear(edge, BLACK) > 1 / 4;
  if (!inside && !isHalfCheese && !mayBeEither) return [];
  const around = edge.concat(inside ?? []);
  const cheese = around.filter((other) => contrast(other, color) > tolerance);
  // A pale frame may be air under either reading.
  const rivals = cheese.length > 0 ? cheese : around.filter((other) => !isLike(other, color));
  if (rivals.length === 0) return [];

  const rival = mainColorOf(rivals);
  const itsOwn = toleranceOf(yield* levelsOf(picture, density, rival), rival, noiseOf(rivals, rival));
  // What was taken for the background must become cheese.
  const options = optionsFor(rival, Math.min(itsOwn, contrast(rival, color) >> 1));
  const doubt = `the picture's edge leaves its background in doubt, and ${hexOf(color)} was taken for it`;
  return noBackground(`${doubt}. Give ${options} to read it the other way.`);
}

export function warnOfNoise(background: Color, noise: number): Warning[] {
  const doubt = `nothing stands out from the noise of the background, ${hexOf(background)}, so there is no cheese`;
  return noBackground(`${doubt}. Give ${optionsFor(background, noise)} to melt fainter pixels.`);
}

/** For a picture of one colour: its palette may have that colour for several labels. */
export function* warnOfHiddenLabels(picture: Readable, density: Density): Steps<Warning[]> {
  if (!picture.format.palette || (yield* tallyOf(withValuesAsColors(picture), density)).colors.length === 1) return [];
  const doubt = "every pixel has one colour, which was taken for the background, though their palette indices differ";
  return noBackground(`${doubt}. Give \`mask\` to melt all but index 0.`);
}
