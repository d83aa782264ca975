import { geomean, intervalOf, LEAST_ROUNDS, median } from "../src/bench/timing.js";

/** For each column, a value from each round. */
export type Samples = Record<string, number[]>;

export interface Figure {
  median: number;
  /** For a ratio: a 95% interval, or with fewer than six rounds, the least and the greatest. */
  range?: [number, number];
}

export interface Table {
  title: string;
  rounds: number;
  rows: { name: string; figures: Record<string, Figure> }[];
}

/** The geomean is taken in each round, so it has a spread too. */
export function geomeanOf(cases: Samples[]): Samples {
  return Object.fromEntries(
    Object.entries(cases[0]).map(([column, values]) => [
      column,
      values.map((_, round) => geomean(cases.map((samples) => samples[column][round]))),
    ]),
  );
}

/** Columns whose names have a × are ratios. */
export function tableOf(title: string, rows: [name: string, samples: Samples][], withGeomean = true): Table {
  const all: typeof rows = withGeomean ? [...rows, ["geomean", geomeanOf(rows.map(([, samples]) => samples))]] : rows;
  const figuresOf = (samples: Samples): Record<string, Figure> =>
    Object.fromEntries(
      Object.entries(samples).map(([column, values]) => [
        column,
        { median: median(values), range: column.includes("×") && values.length > 1 ? intervalOf(values) : undefined },
      ]),
    );
  return {
    title,
    rounds: Object.values(rows[0][1])[0].length,
    rows: all.map(([name, samples]) => ({ name, figures: figuresOf(samples) })),
  };
}

export function figure(value: number): string {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function asMarkdown({ title, rounds, rows }: Table): string {
  const columns = Object.keys(rows[0].figures);
  const cell = ({ median, range }: Figure): string =>
    figure(median) + (range ? ` (${range.map(figure).join("–")})` : "");
  const lines = [
    ["case", ...columns],
    ...rows.map(({ name, figures }) => [name, ...columns.map((column) => cell(figures[column]))]),
  ];
  const widths = lines[0].map((_, i) => Math.max(3, ...lines.map((line) => line[i].length)));
  lines.splice(
    1,
    0,
    widths.map((width, i) => (i ? ":" : "-").padStart(width, "-")),
  );
  const aligned = lines.map((line) => line.map((text, i) => (i ? text.padStart(widths[i]) : text.padEnd(widths[i]))));
  const method =
    rounds > 1 ? `: medians of ${rounds} rounds (${rounds < LEAST_ROUNDS ? "range" : "95% interval"})` : "";
  return `\n### ${title}${method}\n\n${aligned.map((line) => `| ${line.join(" | ")} |`).join("\n")}`;
}
