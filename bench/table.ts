import { geomean } from "./measure.js";

/** A column that is undefined in a row was not measured. */
export interface Row {
  name: string;
  values: Record<string, number | undefined>;
}

export function figure(value: number): string {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(value < 10 ? 2 : 3);
}

/** Prints rows as Markdown, with their geometric mean below. */
export function printTable(title: string, rows: Row[]): void {
  const columns = Object.keys(rows[0].values).filter((column) => rows[0].values[column] !== undefined);
  const numbers = rows.map(({ values }) => columns.map((column) => values[column] ?? Number.NaN));
  numbers.push(columns.map((_, i) => geomean(numbers.map((row) => row[i]))));
  const names = [...rows.map(({ name }) => name), "geomean"];
  const lines = [
    ["grid", ...columns],
    ...numbers.map((row, y) => [names[y], ...row.map((value) => (Number.isNaN(value) ? "" : figure(value)))]),
  ];
  const widths = lines[0].map((_, i) => Math.max(3, ...lines.map((line) => line[i].length)));
  lines.splice(
    1,
    0,
    widths.map((width, i) => (i ? ":" : "-").padStart(width, "-")),
  );
  const aligned = lines.map((line) => line.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))));
  console.log(`\n### ${title}\n\n${aligned.map((line) => `| ${line.join(" | ")} |`).join("\n")}`);
}
