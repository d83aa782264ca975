import { figure } from "./table.js";

const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [720, 230, 80, 44, 22, 8];

/** An SVG of bars on a logarithmic scale, so that each step's length is its ratio. The last is ours. */
export function drawChart(title: string, bars: [label: string, ms: number][]): string {
  const times = bars.map(([, ms]) => ms);
  const floor = Math.min(...times) / 2;
  const lengthOf = (ms: number): number =>
    Math.round((Math.log(ms / floor) / Math.log(Math.max(...times) / floor)) * (WIDTH - LEFT - RIGHT));
  const shapes = bars.map(([label, ms], i) => {
    const y = TOP + i * (BAR + GAP);
    return [
      `<text x="${LEFT - 10}" y="${y + 16}" text-anchor="end">${label}</text>`,
      `<rect x="${LEFT}" y="${y}" width="${lengthOf(ms)}" height="${BAR}" fill="${i < bars.length - 1 ? "#9aa0a8" : "#e08e0b"}"/>`,
      `<text x="${LEFT + lengthOf(ms) + 6}" y="${y + 16}">${figure(ms)} ms</text>`,
    ].join("");
  });
  const size = `width="${WIDTH}" height="${TOP + bars.length * (BAR + GAP) + GAP}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${title}</title><rect ${size} fill="#fff"/>`,
    `<text x="16" y="26" font-size="15" font-weight="bold">${title}</text>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
