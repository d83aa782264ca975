// Chooses the rule for a picture that came with no option: cheese is what stands out from the background.

import { BLACK, type Color, contrast, isOpaque, OPAQUE, TRANSPARENT, WHITE } from "../base/colors.js";
import type { ImageRule } from "../base/options.js";
import type { Steps } from "../base/steps.js";
import type { Warning } from "../base/types.js";
import { A_LITTLE, ALIKE, backgroundOf, commonest, shareNear } from "./background.js";
import { warnOfHiddenLabels, warnOfNoise, warnOfRivals } from "./doubts.js";
import { type Edge, edgeOf } from "./edge.js";
import { type PixelFormat, type Readable, withValuesAsColors } from "./pixels.js";
import { type Density, densityFor, type Range } from "./sample.js";
import { type Tally, tallyOf } from "./tally.js";
import { hasShape, levelsOf, mayHideArea, noiseOf, peakOfNoise, strongestOf, toleranceOf } from "./tolerance.js";

/** With this share of its pixels transparent, a picture is a sprite. */
const SPRITE_SHARE = 1 / 500;
/** A white or black page needs more, since its corners may be rounded. */
const PAGE_SHARE = 1 / 50;
/** A picture with no sample this high would look black, so its values are labels. */
const SMALL_LABELS = 32;
/** The greatest tolerance for rows that were not seen, which may be paler than those that were. */
const UNSEEN_TOLERANCE = 32;
/** A picture with no greater contrast than this may be only the paper of a small shape that the sample missed. */
const FAINT = 2 * ALIKE;
/** Of a shape with less than this share of the picture, a sample sees too little. */
const SMALL_SHAPE = 1 / 100;

type Choice = { rule: ImageRule; warnings: Warning[] };
/** Where a small shape that the sample missed would change the choice, `lookPast` has the colours that it did see. */
type Finding = Choice & { lookPast?: Range | undefined };

/** If the sample is not enough, every row is looked at, and every pixel that is unlike those seen. */
export function* choose(picture: Readable): Steps<Choice> {
  const density = densityFor(picture);
  const found = yield* find(picture, density);
  return found.lookPast ? yield* find(picture, { ...density, rowShare: 1, known: found.lookPast }) : found;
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
  const tally = yield* tallyOf(picture, density, PAGE_SHARE);
  const { transparent, greatestAlpha, colors, darkest, brightest } = tally;
  const seen = { color: colors.length > 0 ? BLACK : TRANSPARENT, reach: brightest };
  // A sprite that is faint all over is cut at half its greatest alpha.
  if (colors.length === 0) return { rule: byAlpha(Math.ceil(greatestAlpha / 2)), warnings: [], lookPast: seen };
  const sprite = { rule: byAlpha(OPAQUE), warnings: [] };
  if (transparent >= PAGE_SHARE) return sprite;
  if (transparent > 0 && colors.length === 1) return { ...sprite, lookPast: seen };
  const edge = yield* edgeOf(picture);
  if (transparent >= SPRITE_SHARE && !isPage(edge)) return sprite;

  const warnings = colors.length === 1 ? yield* warnOfHiddenLabels(picture, { ...density, known: undefined }) : [];
  if (warnings.length > 0) return { rule: byContrast(edge.rings[0][0], 0), warnings, lookPast: seen };
  if (brightest >= SMALL_LABELS)
    return yield* colors.length === 2 ? findOfTwo(picture, density, edge, tally) : findOfMany(picture, density, edge);
  const rule =
    darkest === 0 ? byContrast(BLACK, 0) : yield* labelsWithNoZero(picture, { ...density, known: undefined });
  const isZerosAndOnes = colors.length === 2 && brightest === 1;
  return { rule, warnings, lookPast: isZerosAndOnes ? undefined : seen };
}

function isPage({ rings: [edge] }: Edge): boolean {
  return shareNear(edge, WHITE) >= A_LITTLE || shareNear(edge, BLACK) >= A_LITTLE;
}

/** The edge's commonest label is the background, unless the picture is a grid of 1s. */
function* labelsWithNoZero(picture: Readable, density: Density): Steps<ImageRule> {
  // Labels of 16 bits would merge on the scale of a byte.
  const { channels, max } = picture.format;
  const labels = channels === 1 && max > 255 ? withValuesAsColors(picture) : picture;
  const { colors, brightest } = yield* tallyOf(labels, density);
  const { rings } = yield* edgeOf(labels);
  const background = colors.length === 1 && brightest === 1 ? BLACK : commonest(rings[0], 0);
  return { ...byContrast(background, 0), palette: labels.format.palette };
}

/** Two colours have no noise and no rims to count, so the tolerance is simply half way. On black they are labels. */
function* findOfTwo(picture: Readable, density: Density, edge: Edge, { colors, second }: Tally): Steps<Finding> {
  const background = backgroundOf(edge, edge.isPlain);
  const { color } = background;
  const apart = contrast(colors[0], colors[1]);
  const halfWay = color === BLACK ? 0 : (apart - 1) >> 1;
  const tolerance = picture.rows === picture.height ? halfWay : Math.min(halfWay, UNSEEN_TOLERANCE);
  const warnings = yield* warnOfRivals(picture, density, edge, background, tolerance);
  const isUnsure = apart <= FAINT || Math.min(second, 1 - second) < SMALL_SHAPE;
  return {
    rule: byContrast(color, tolerance),
    warnings,
    lookPast: isUnsure ? { color, reach: Math.min(apart, FAINT) } : undefined,
  };
}

function* findOfMany(picture: Readable, density: Density, edge: Edge): Steps<Finding> {
  const background = backgroundOf(edge, false);
  const { color } = background;
  const levels = yield* levelsOf(picture, density, color);
  const [noise, strongest] = [noiseOf(background.ring, color), strongestOf(levels)];
  const peak = peakOfNoise(levels, noise);
  const isWithinNoise = strongest > 0 && strongest <= peak;
  const tolerance = toleranceOf(levels, color, noise);
  const cautious = Math.max(UNSEEN_TOLERANCE, peak);
  if (picture.rows < picture.height) {
    const kept = isWithinNoise ? cautious : Math.min(tolerance, cautious);
    return { rule: byContrast(color, kept), warnings: yield* warnOfRivals(picture, density, edge, background, kept) };
  }

  const seen = { color, reach: Math.min(strongest, Math.max(peak, ALIKE - 1)) };
  if (isWithinNoise && !hasShape(levels))
    return { rule: byContrast(color, cautious), warnings: warnOfNoise(color, noise), lookPast: seen };
  const warnings = yield* warnOfRivals(picture, density, edge, background, tolerance);
  const choice = { rule: byContrast(color, tolerance), warnings };
  if (levels.all[seen.reach + 1] < SMALL_SHAPE * levels.all[0]) return { ...choice, lookPast: seen };
  return mayHideArea(levels, tolerance) ? { ...choice, lookPast: { color, reach: 255 } } : choice;
}
