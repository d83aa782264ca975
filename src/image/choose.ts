// Chooses the rule for a picture that came with no option: cheese is what stands out from the ground.

import type { ImageRule } from "../base/options.js";
import type { Warning } from "../base/types.js";
import type { Look, Patch } from "./look.js";
import { BLACK, type Color, channelsOf, colorOf, WHITE } from "./pixels.js";
import { cellOf, pixelTest } from "./rule.js";

type Choice = { rule: ImageRule; warnings: Warning[] };
type Test = (patch: Patch) => boolean;

export function noGround(message: string): Warning[] {
  return [{ code: "NO_GROUND", message }];
}

/** The first step that applies decides. */
export function choose(look: Look): Choice {
  const ground = plainGround(look);
  const rule = byAlpha(look) ?? byColor(look, ground) ?? byLabel(look, ground);
  if (rule) return { rule, warnings: [] };
  const threshold = splitShades(look.colors);
  if (threshold !== undefined) return byShade(look, threshold);

  const [{ color, luma }] = look.colors;
  const option = look.varies ? "`mask` to melt all but its zeros" : "`threshold: 128` to melt all of it";
  const message = `nothing in the picture was seen to stand out, so it has little or no cheese. Give ${option}.`;
  // Whatever the sample missed is still cheese.
  const unseen: ImageRule = { by: "color", ground: color, threshold: 32, invert: false };
  return { rule: unseen, warnings: look.varies || luma < 128 ? noGround(message) : [] };
}

/** On a clear ground, cheese is what shows. If all of it is faint, half of the most will do. */
function byAlpha({ colors, inner }: Look): ImageRule | undefined {
  const most = colors.reduce((alpha, { color }) => Math.max(alpha, color >>> 24), 0);
  const threshold = most >= 128 ? 128 : Math.ceil(most / 2);
  // A tight sprite has only its corners clear. So may a drawing on a white page, which is then its ground.
  const isPage = shareOf(inner, ({ color }) => color === WHITE) >= 3 / 4 && colors.some(({ luma }) => luma < 128);
  if (isPage || shareOf(colors, ({ color }) => color >>> 24 < threshold) < 1 / 500) return undefined;
  return { by: "alpha", threshold: threshold > 1 ? threshold : undefined, invert: false };
}

/** In a picture with colour, any colour but the ground's is cheese, however pale. */
function byColor({ colors }: Look, ground: Color | undefined): ImageRule | undefined {
  const isColorful: Test = ({ color }) => {
    const [red, green, blue] = channelsOf(color);
    return Math.max(red, green, blue) - Math.min(red, green, blue) >= 24;
  };
  return ground !== undefined && colors.some(isColorful) ? allBut(ground, 16, colors) : undefined;
}

/** Labels are small numbers, or greys on black. Grain is none, nor is a white shape's soft rim. */
function byLabel({ colors, edge, varies, isGrainy }: Look, ground: Color | undefined): ImageRule | undefined {
  if (isGrainy && colors.length > 4) return undefined;
  const brightest = colors.reduce((most, { luma }) => Math.max(most, luma), 0);
  const hasFewGreys =
    colors.length >= 3 && colors.length <= 32 && !colors.some(({ luma }) => luma >= 240 && luma < 255);
  if (brightest > 31 && !(ground === BLACK && (brightest < 250 || hasFewGreys))) return undefined;
  const isGridOfOnes = !varies && colors[0].color === colorOf(1, 1, 1);
  return allBut(isGridOfOnes || colors.some(({ color }) => color === BLACK) ? BLACK : commonest(edge), 1, colors);
}

/** Of two shades, the dark one is cheese, unless it is plainly the ground. */
function byShade({ edge, inner }: Look, threshold: number): Choice {
  const isDark: Test = ({ luma }) => luma < threshold;
  const invert = [edge, inner].every((ring) => shareOf(ring, isDark) > 1 / 2 && longestArc(ring, isDark) >= 1 / 4);
  const rule: ImageRule = { by: "brightness", threshold, invert };
  if (invert ? shareOf(edge, isDark) >= 3 / 5 : shareOf(edge, isDark) <= 1 / 4) return { rule, warnings: [] };
  const level = `\`threshold: ${threshold}\``;
  const toLight = threshold === 128 ? "`invert`" : `\`invert\` and ${level}`;
  const [read, other, option] = invert ? ["light", "dark", level] : ["dark", "light", toLight];
  const doubt = `the picture's edge does not show a ground, so its ${read} pixels were read as cheese`;
  return { rule, warnings: noGround(`${doubt}. Give ${option} to melt the ${other} ones.`) };
}

/** Every pixel that has a channel so far from the ground's, if there is one. */
function allBut(ground: Color, threshold: number, colors: Patch[]): ImageRule | undefined {
  const rule: ImageRule = { by: "color", ground, threshold, invert: false };
  return colors.some(({ color }) => cellOf(pixelTest(rule), ...channelsOf(color))) ? rule : undefined;
}

/** The edge's commonest colour if that runs unbroken for long enough, or else white, for which less will do. */
function plainGround({ edge, inner }: Look): Color | undefined {
  const common = commonest(edge);
  const isCommon: Test = ({ color }) => color === common;
  if (longestArc(edge, isCommon) >= 1 / 4 && longestArc(inner, isCommon) >= 1 / 20) return common;
  return longestArc(edge, ({ color }) => color === WHITE) >= 1 / 20 ? WHITE : undefined;
}

/** The luma that parts two shades: 128 for black and white, and else where Otsu's method finds them most unlike. */
function splitShades(colors: Patch[]): number | undefined {
  const counts: number[] = [];
  for (const { luma, pixels } of colors) counts[luma] = (counts[luma] ?? 0) + pixels;
  const [all, sum] = [pixelsIn(colors), colors.reduce((total, { luma, pixels }) => total + luma * pixels, 0)];
  let best = { variance: 0, dark: 0, light: 0 };
  for (let luma = 0, below = 0, sumBelow = 0; luma < counts.length - 1; luma++) {
    if (!counts[luma]) continue;
    below += counts[luma];
    sumBelow += counts[luma] * luma;
    const [dark, light] = [sumBelow / below, (sum - sumBelow) / (all - below)];
    const variance = below * (all - below) * (light - dark) ** 2;
    if (variance > best.variance) best = { variance, dark, light };
  }
  if (best.light - best.dark < 4) return undefined;
  const middle = Math.ceil((best.dark + best.light) / 2);
  const [darks, lights] = [colors.filter(({ luma }) => luma < middle), colors.filter(({ luma }) => luma >= middle)];
  // A thin line is mostly its soft rim, so a little black will do. Beside a mere tint, any will.
  const black = shareOf(darks, ({ luma }) => luma < 64);
  const hasBlack = best.dark < 104 || black > (best.dark < 216 ? 1 / 200 : 0);
  const hasWhite = best.light >= 152 || shareOf(lights, ({ luma }) => luma >= 192) >= 1 / 100;
  return hasBlack && hasWhite ? 128 : middle;
}

function pixelsIn(patches: Patch[]): number {
  return patches.reduce((sum, { pixels }) => sum + pixels, 0);
}

function shareOf(patches: Patch[], matches: Test): number {
  return pixelsIn(patches.filter(matches)) / pixelsIn(patches);
}

function commonest(ring: Patch[]): Color {
  const counts = new Map<Color, number>();
  for (const { color, pixels } of ring) counts.set(color, (counts.get(color) ?? 0) + pixels);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** The share of a ring that its longest stretch of such pixels has. That may run through the ring's start. */
function longestArc(ring: Patch[], matches: Test): number {
  let [longest, length] = [0, 0];
  for (const patch of ring.concat(ring)) {
    length = matches(patch) ? length + patch.pixels : 0;
    longest = Math.max(longest, length);
  }
  return longest / pixelsIn(ring);
}
