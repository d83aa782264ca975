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

function millions(cellsPerSecond: number): string {
  return figure(cellsPerSecond / 1e6);
}

export function jsonLine(name: string, comparison: Comparison): string {
  return asJson({ ...comparison, ...machine(), grid: name, date: new Date().toISOString() });
}

function timingLine(name: string, timing: Timing): string {
  const speed = `${millions(timing.cellsPerSecond).padStart(8)} million cells a second`;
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

/** Rows are printed as they are measured, so the widths are fixed. The last three columns are for a rival. */
const COLUMNS: [heading: string, width: number][] = [
  ["kind", 7],
  ["size", 13],
  ["hours", 5],
  ["kernel ms", 9],
  ["Mcells/s", 8],
  ["baseline ms", 11],
  ["Mcells/s", 8],
  ["speedup", 19],
  ["rival ms", 9],
  ["Mcells/s", 8],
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
  const columns = rival ? COLUMNS : COLUMNS.slice(0, -3);
  const dashes = columns.map(([, width], i) => (i === 0 ? "-" : ":").padStart(width, "-"));
  return markdownRow(columns.map(([heading]) => heading)) + markdownRow(dashes);
}

export function tableRow(kind: string, comparison: Comparison): string {
  const { width, height, hours, kernel, baseline, rival } = comparison;
  const speedOf = (timing: Timing): string[] => [milliseconds(timing), millions(timing.cellsPerSecond)];
  const cells = [kind, `${width} × ${height}`, String(hours), ...speedOf(kernel), ...speedOf(baseline)];
  return markdownRow([...cells, gainCell(comparison), ...(rival ? [...speedOf(rival), gainCell(rival)] : [])]);
}

/** The ends of its interval are the geomeans of the rows' ends, which allows for a slow spell that the rows share. */
function meanGain(gains: Gain[]): string {
  const [low, high] = [0, 1].map((end) => geomean(gains.map(({ speedupRange }) => speedupRange[end])));
  return gainCell({ speedup: geomean(gains.map(({ speedup }) => speedup)), speedupRange: [low, high] });
}

/** `settings` are those from which the grids can be made again. */
export function tableFoot(rows: Comparison[], settings: string): string {
  const speedOf = (timings: Timing[]): string[] => ["", millions(geomean(timings.map((each) => each.cellsPerSecond)))];
  const speeds = [...speedOf(rows.map(({ kernel }) => kernel)), ...speedOf(rows.map(({ baseline }) => baseline))];
  const rivals = rows.flatMap(({ rival }) => rival ?? []);
  const cells = ["geomean", "", "", ...speeds, meanGain(rows)];
  if (rivals.length > 0) cells.push(...speedOf(rivals), meanGain(rivals));
  return `${markdownRow(cells)}\n${rule(rows[0])}, ${settings}; 95% intervals in brackets; ${machineLine()}\n`;
}
