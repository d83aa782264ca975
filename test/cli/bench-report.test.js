// The figures that the bench command prints. These tests run the source, to give it timings that are known.
import { expect, test, vi } from "vitest";
import { report, tableFoot, tableHead, tableRow } from "../../src/cli/bench-report.ts";

vi.mock("../../src/cli/version.ts", () => ({ packageVersion: () => "1.2.3" }));

const timing = (medianMs) => ({ medianMs, cellsPerSecond: 6e5 / medianMs, samples: 6 });
const gain = (speedup) => ({ speedup, speedupRange: [speedup * 0.9, speedup * 1.1] });
const race = (rivalMs) => ({
  ...{ width: 30, height: 20, sides: 2, hours: 7, kernel: timing(2), baseline: timing(24), ...gain(12) },
  rival: { ...timing(rivalMs), ...gain(rivalMs / 2) },
});
const cellsOf = (row) => row.match(/(?<=\| +)[^ |][^|]*(?= \|)/g).map((cell) => cell.trim());

test.each([
  [500, "500.00", "0.0012", "250.0", "225.0", "275.0"],
  [2, "2.00", "0.30", "1.0", "0.90", "1.1"],
  [0.06, "0.0600", "10.0", "0.030", "0.027", "0.033"],
  [0.00004, "0.000040", "15000.0", "0.000020", "0.000018", "0.000022"],
])(
  "a rival of %d ms has its own figures, with two significant digits at least",
  (rivalMs, ms, speed, ratio, low, high) => {
    const comparison = race(rivalMs);
    const row = tableRow("noise", comparison);
    const others = ["noise", "30 × 20", "7", "2.00", "0.30", "24.00", "0.025", "12.0 (10.8–13.2)"];
    expect(cellsOf(row)).toEqual([...others, ms, speed, `${ratio} (${low}–${high})`]);
    expect(row.length).toBe(tableHead(comparison).length / 2);

    const lines = report("noise", comparison).replace(/ +/g, " ");
    expect(lines).toContain(`\nrival ${ms} ms ${speed} million cells a second `);
    expect(lines).toContain(`\nspeedup ${ratio} × (95% interval: ${low} to ${high}) over the rival\n`);
  },
);

test("the last row has the geomeans, and an interval for each gain", () => {
  const foot = tableFoot([race(0.02), { ...race(0.08), kernel: timing(8), speedupRange: [2.7, 52.8] }], "seed 1");
  expect(cellsOf(foot)).toEqual(["geomean", "0.15", "0.025", "12.0 (5.4–26.4)", "15.0", "0.020 (0.018–0.022)"]);
});
