// Chooses the rule for a picture that came with no option: cheese is what stands out from the background.

import { BLACK, type Color, contrast, hexOf, isOpaque, OPAQUE, WHITE } from "../base/colors.js";
import type { ImageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { A_LITTLE, ALIKE, backgroundOf, commonest, mainColorOf, rivalsOf, shareNear } from "./background.js";
import { type Edge, edgeOf } from "./edge.js";
import type { PixelFormat, Readable } from "./pixels.js";
import { type Density, densityFor, EVERY_PIXEL } from "./sample.js";
import { tallyOf } from "./tally.js";
import { levelsOf, noiseOf, strongestOf, toleranceOf } from "./tolerance.js";

/** With this share of its pixels transparent, a picture is a sprite. A page needs more, as its corners may be round. */
const [SPRITE_SHARE, PAGE_SHARE] = [1 / 500, 1 / 50];
/** A picture with no sample this high would look black, so its values are labels. */
const SMALL_LABELS = 32;
/** The greatest tolerance for rows that were not seen, which may be paler than those that were. */
const UNSEEN_TOLERANCE = 32;
/** The rarest specks of a large picture's noise are this many times as strong as most of it. */
const NOISE_PEAK = 5;

export type Choice = { rule: ImageRule; warnings: Warning[] };
/** `isFaint` means that little was seen to stand out, so that a small shape would change the choice. */
type Finding = Choice & { isFaint: boolean };

export function noBackground(message: string): Warning[] {
  return [{ code: "NO_GROUND", message }];
}

export function* choose(picture: Readable): Steps<Choice> {
  const fromSample = yield* find(picture, densityFor(picture));
  return fromSample.isFaint ? yield* find(picture, EVERY_PIXEL) : fromSample;
}

/** A palette of one transparent colour and one opaque says what is cheese, however much there is of each. */
export function ruleOfPalette({ palette }: PixelFormat): ImageRule | undefined {
  return palette?.length === 2 && isOpaque(palette[0]) !== isOpaque(palette[1]) ? byAlpha(OPAQUE) : undefined;
}

function byAlpha(threshold: number): ImageRule {
  return { by: "alpha", threshold: threshold > 1 ? threshold : undefined, invert: false };
}

function byContrast(background: Color, tolerance: number): ImageRule {
  return { by: "contrast", background, tolerance, invert: false };
}

function* find(picture: Readable, density: Density): Steps<Finding> {
  const { transparent, greatestAlpha, colors, darkest, brightest } = yield* tallyOf(picture, density);
  // A sprite that is faint all over is cut at half its greatest alpha.
  if (colors === 0) return { rule: byAlpha(Math.ceil(greatestAlpha / 2)), warnings: [], isFaint: true };
  const sprite = { rule: byAlpha(OPAQUE), warnings: [], isFaint: false };
  if (transparent >= PAGE_SHARE || (transparent > 0 && colors === 1)) return sprite;
  const edge = yield* edgeOf(picture);
  if (transparent >= SPRITE_SHARE && !isPage(edge)) return sprite;

  if (brightest >= SMALL_LABELS) return yield* findContrast(picture, density, edge, colors === 2);
  const rule = darkest === 0 ? byContrast(BLACK, 0) : yield* labelsWithNoZero(picture, density);
  const isZerosAndOnes = colors === 2 && brightest === 1;
  return { rule, warnings: [], isFaint: !isZerosAndOnes };
}

function isPage({ rings: [edge] }: Edge): boolean {
  return shareNear(edge, WHITE) >= A_LITTLE || shareNear(edge, BLACK) >= A_LITTLE;
}

/** The edge's commonest label is the background, unless the picture is a grid of 1s. */
function* labelsWithNoZero(picture: Readable, density: Density): Steps<ImageRule> {
  const format = withEveryLabel(picture.format);
  const { colors, brightest } = yield* tallyOf({ ...picture, format }, density);
  const { rings } = yield* edgeOf({ ...picture, format });
  const background = colors === 1 && brightest === 1 ? BLACK : commonest(rings[0], 0);
  return { ...byContrast(background, 0), palette: format.palette };
}

/** Labels of 16 bits would merge on the scale of a byte, so each is given a colour of its own. */
function withEveryLabel(format: PixelFormat): PixelFormat {
  const { channels, max, transparent } = format;
  if (channels > 1 || max <= 255) return format;
  const palette = Array.from({ length: max + 1 }, (_, label) => (label === transparent?.[0] ? 0 : BLACK | label));
  return { ...format, palette };
}

function* findContrast(picture: Readable, density: Density, edge: Edge, hasTwoColors: boolean): Steps<Finding> {
  const background = backgroundOf(edge, hasTwoColors);
  const levels = yield* levelsOf(picture, density, background.color);
  const [noise, strongest] = [noiseOf(background.ring, background.color), strongestOf(levels)];
  const isWhole = picture.rows === picture.height;
  const isFaint = strongest <= 2 * Math.max(ALIKE, 2 * noise);
  const cautious = Math.max(UNSEEN_TOLERANCE, 2 * noise);
  if (!hasTwoColors && noise > 0 && strongest <= Math.min(NOISE_PEAK * noise, cautious)) {
    const doubt = `nothing stands out from the noise of the background, ${hexOf(background.color)}, so there is little or no cheese`;
    const advice = `Give ${optionsFor(background.color, noise)} to melt what is fainter.`;
    return {
      rule: byContrast(background.color, cautious),
      warnings: isWhole ? noBackground(`${doubt}. ${advice}`) : [],
      isFaint,
    };
  }

  const tolerance = Math.min(toleranceOf(levels, background.color, noise), isWhole ? Infinity : cautious);
  const rivals = rivalsOf(edge, background, tolerance);
  const warnings = rivals.length > 0 ? yield* warnOf(picture, density, background.color, rivals) : [];
  return { rule: byContrast(background.color, tolerance), warnings, isFaint };
}

/** Names the commonest of the `rivals` as the other background, with a tolerance that makes cheese of this one. */
function* warnOf(picture: Readable, density: Density, background: Color, rivals: Color[]): Steps<Warning[]> {
  const other = mainColorOf(rivals);
  const tolerance = toleranceOf(yield* levelsOf(picture, density, other), other, noiseOf(rivals, other));
  const options = optionsFor(other, Math.min(tolerance, contrast(other, background) >> 1));
  const doubt = `the picture's edge leaves its background in doubt, and ${hexOf(background)} was taken for it`;
  return noBackground(`${doubt}. Give ${options} to read it the other way.`);
}

function optionsFor(background: Color, tolerance: number): string {
  return `\`background: "${hexOf(background)}"\` and \`tolerance: ${tolerance}\``;
}
