import type { Comparison, Timing } from "cheese-melt/bench";
import { byId, counted, element } from "./dom.js";

function lane(name: string, { medianMs, cellsPerSecond }: Timing, fastest: number): HTMLElement {
  const ms = medianMs.toLocaleString("en", { maximumSignificantDigits: 3 });
  const label = element(
    "label",
    `${name}: ${ms} ms, ${Math.round(cellsPerSecond / 1e6).toLocaleString("en")} M cells/s`,
  );
  label.appendChild(element("meter")).value = cellsPerSecond / fastest;
  return label;
}

export function showRace({ cells, kernel, baseline, speedup }: Comparison): void {
  const fastest = Math.max(kernel.cellsPerSecond, baseline.cellsPerSecond);
  const advice = cells < 1e5 ? " That is too few for a browser's clock: generate a larger grid." : "";
  byId("race").replaceChildren(
    lane("Kernel", kernel, fastest),
    lane("Baseline", baseline, fastest),
    element(
      "p",
      `The kernel runs at ${speedup.toFixed(1)}× the speed of pure TypeScript on these ${counted(cells, "cell")}.${advice}`,
    ),
  );
}
