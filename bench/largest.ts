import { execFileSync } from "node:child_process";
import { type Samples, type Table, tableOf } from "./table.js";

const CASES: [kind: string, side: number, options: object][] = [
  ["full", 65535, {}],
  ["full", 65535, { overview: true }],
  ["full", 65535, { until: 100 }],
  ["noise50", 65535, {}],
  ["noise30", 65535, { until: 100 }],
  ["full", 32768, { times: true }],
];

/** Runs each of the largest grids once, in a process of its own, so that its peak memory is its own. */
export function runLargest(): Table {
  const rows = CASES.map(([kind, side, options]): [string, Samples] => {
    const args = ["build/bench/one-large.js", kind, String(side), JSON.stringify(options)];
    const name = [
      kind,
      `${side}²`,
      ...Object.entries(options).map((option) => option.join(" ").replace(" true", "")),
    ].join(", ");
    return [name, JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }))];
  });
  return tableOf("The largest grids", rows, false);
}
