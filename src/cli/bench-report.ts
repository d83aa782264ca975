// What the bench command prints: a report on one grid, or a table of many.

import { cpus } from "node:os";
import { plural, printable } from "../base/errors.js";
import type { Comparison, Gain } from "../bench/compare.js";
import { geomean, type Timing } from "../bench/timing.js";
import { asJson } from "./output.js";
import { packageVersion } from "./version.js";

function machine(): { version: string; runtime: string; cpu: string } {
  const { bun, deno, node } = process.versions;
  let runtime = `Node ${node}`;
  if (bun) runtime = `Bun ${bun}`;
  if (deno) runtime = `Deno ${deno}`;
  return { version: packageVersion(), runtime, cpu: cpus()[0]?.model.trim() || process.arch };
}

function machineLine(): string {
  const { version, runtime, cpu } = machine();
  return `cheese-melt ${version}, ${runtime}, ${cpu}`;
}

function rule({ sides, times }: Comparison): string {
  return plural(sides, "side") + (times ? ", with times" : "");
}

/** With that many decimals, or with more where it takes more to show two significant digits. */
function figure(value: number, decimals = 1): string {
  return value * 10 ** decimals < 10 ? value.toPrecision(2) : value.toFixed(decimals);
}

function milliseconds({ medianMs }: Timing): string {
  return figure(medianMs, medianMs < 1 ? 4 : 2);
}

export function jsonLine(name: string, comparison: Comparison): string {
  return asJson({ ...comparison, ...machine(), grid: name, date: new Date().toISOString() });
}

function timingLine(name: string, timing: Timing): string {
  const speed = `${(timing.cellsPerSecond / 1e6).toFixed(1).padStart(8)} million cells a second`;
  return `${name.padEnd(9)}${milliseconds(timing).padStart(10)} ms ${speed}  (median of ${timing.samples})`;
}

function gainLine({ speedup, speedupRange: [low, high] }: Gain): string {
  return `speedup  ${figure(speedup).padStart(10)} ×  (95% interval: ${figure(low)} to ${figure(high)})`;
}

export function report(name: string, comparison: Comparison): string {
  const { width, height, hours, kernel, baseline, rival } = comparison;
  const lines = [
    `${printable(name)}: ${width} × ${height} cells, ${rule(comparison)}, ${plural(hours, "hour")}`,
    timingLine("kernel", kernel),
    timingLine("baseline", baseline),
    gainLine(comparison),
    ...(rival ? [timingLine("rival", rival), `${gainLine(rival)} over the rival`] : []),
    machineLine(),
  ];
  return `${lines.join("\n")}\n`;
}

/** Rows are printed as they are measured, so the widths are fixed. The last two columns are for a rival. */
const COLUMNS: [heading: string, width: number][] = [
  ["kind", 7],
  ["size", 13],
  ["hours", 5],
  ["kernel ms", 9],
  ["baseline ms", 11],
  ["speedup", 19],
  ["rival ms", 9],
  ["over the rival", 28],
];

function markdownRow(cells: string[]): string {
  const aligned = cells.map((cell, i) => (i === 0 ? cell.padEnd(COLUMNS[i][1]) : cell.padStart(COLUMNS[i][1])));
  return `| ${aligned.join(" | ")} |\n`;
}

function gainCell({ speedup, speedupRange: [low, high] }: Gain): string {
  return `${figure(speedup)} (${figure(low)}–${figure(high)})`;
}

export function tableHead({ rival }: Comparison): string {
  const columns = rival ? COLUMNS : COLUMNS.slice(0, -2);
  const dashes = columns.map(([, width], i) => (i === 0 ? "-" : ":").padStart(width, "-"));
  return markdownRow(columns.map(([heading]) => heading)) + markdownRow(dashes);
}

export function tableRow(kind: string, comparison: Comparison): string {
  const { width, height, hours, kernel, baseline, rival } = comparison;
  const cells = [kind, `${width} × ${height}`, String(hours), milliseconds(kernel), milliseconds(baseline)];
  return markdownRow([...cells, gainCell(comparison), ...(rival ? [milliseconds(rival), gainCell(rival)] : [])]);
}

/** `settings` are those from which the grids can be made again. */
export function tableFoot(rows: Comparison[], settings: string): string {
  const meanOf = (gains: Gain[]): string => figure(geomean(gains.map(({ speedup }) => speedup)));
  const rivals = rows.flatMap(({ rival }) => rival ?? []);
  const cells = ["geomean", "", "", "", "", meanOf(rows), ...(rivals.length > 0 ? ["", meanOf(rivals)] : [])];
  return `${markdownRow(cells)}\n${rule(rows[0])}, ${settings}; 95% intervals in brackets; ${machineLine()}\n`;
}
