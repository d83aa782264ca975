import { figure, type Row } from "./table.js";

const SERIES = [
  { column: "kernel ms", label: "cheese-melt", color: "#e08e0b" },
  { column: "C++ ms", label: "native C++", color: "#5b4b9e" },
  { column: "baseline ms", label: "pure TypeScript", color: "#9aa0a8" },
];
const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [720, 84, 56, 68, 12, 12];

/** An SVG bar chart of each solver's time on each grid. */
export function drawChart(title: string, rows: Row[]): string {
  const series = SERIES.filter(({ column }) => rows[0].values[column] !== undefined);
  const longest = Math.max(...rows.flatMap(({ values }) => series.map(({ column }) => values[column] ?? 0)));
  const group = series.length * BAR + GAP;
  const legend = series.map(({ label, color }, i) => {
    const x = LEFT + 130 * i;
    return `<rect x="${x}" y="40" width="12" height="12" fill="${color}"/><text x="${x + 18}" y="51">${label}</text>`;
  });
  const bars = rows.flatMap(({ name, values }, row) => [
    `<text x="${LEFT - 10}" y="${TOP + row * group + (group - GAP) / 2 + 4}" text-anchor="end">${name}</text>`,
    ...series.map(({ column, color }, i) => {
      const ms = values[column] ?? 0;
      const [y, length] = [TOP + row * group + i * BAR, Math.round((ms / longest) * (WIDTH - LEFT - RIGHT))];
      const label = `<text x="${LEFT + length + 5}" y="${y + BAR - 2}" font-size="11">${figure(ms)}</text>`;
      return `<rect x="${LEFT}" y="${y}" width="${length}" height="${BAR - 1}" fill="${color}"/>${label}`;
    }),
  ]);
  const size = `width="${WIDTH}" height="${TOP + rows.length * group}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${title}</title><rect ${size} fill="#fff"/>`,
    `<text x="${LEFT}" y="24" font-size="15" font-weight="bold">${title}</text>`,
    ...legend,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
