import { type Figure, figure } from "./table.js";

const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [720, 130, 210, 68, 18, 14];
const COLORS = ["#e08e0b", "#7fa6d0"];

export interface Group {
  name: string;
  /** A ratio for each series, with a few words to stand after it. */
  bars: (Figure & { note: string })[];
}

/** An SVG of ratios as bars from zero, in a colour for each series. A line through a bar's end is its interval. */
export function drawChart(title: string, series: string[], groups: Group[]): string {
  const most = Math.max(...groups.flatMap(({ bars }) => bars.map(({ median, range }) => range?.[1] ?? median)));
  const xOf = (ratio: number): number => LEFT + Math.round((ratio / most) * (WIDTH - LEFT - RIGHT));
  const pitch = series.length * BAR + GAP;

  const drawBar = ({ median, range = [median, median], note }: Group["bars"][0], color: string, y: number): string =>
    `<rect x="${LEFT}" y="${y + 1}" width="${xOf(median) - LEFT}" height="${BAR - 2}" fill="${color}"/>` +
    `<path d="M${xOf(range[0])} ${y + BAR / 2}H${xOf(range[1])}" stroke="#222" stroke-width="2"/>` +
    `<text x="${xOf(range[1]) + 6}" y="${y + 14}">${figure(median)}× <tspan fill="#666">${note}</tspan></text>`;
  const shapes = groups.flatMap(({ name, bars }, row) => [
    `<text x="${LEFT - 10}" y="${TOP + row * pitch + (pitch - GAP) / 2 + 5}" text-anchor="end">${name}</text>`,
    ...bars.map((bar, i) => drawBar(bar, COLORS[i], TOP + row * pitch + i * BAR)),
  ]);
  const legend = series.map(
    (label, i) =>
      `<rect x="${LEFT + i * 140}" y="41" width="12" height="12" fill="${COLORS[i]}"/>` +
      `<text x="${LEFT + i * 140 + 18}" y="52">${label}</text>`,
  );
  const size = `width="${WIDTH}" height="${TOP + groups.length * pitch}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${title}</title><rect ${size} fill="#fff"/>`,
    `<text x="16" y="26" font-size="14" font-weight="bold">${title}</text>`,
    ...legend,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
