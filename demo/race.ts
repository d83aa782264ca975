// Times the kernel against the baseline on the wanted grid. If that changes meanwhile, it starts again.

import type { Comparison, Timing } from "cheese-melt/bench";
import { byId, element, onClick } from "./dom.js";
import { type Job, startJob } from "./jobs.js";
import type { Failure } from "./messages.js";
import { type Shown, state } from "./state.js";
import { ruleName } from "./status.js";

function lane(name: string, { medianMs, cellsPerSecond }: Timing, fastest: number): HTMLElement {
  const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const label = element("label", `${name}: ${figure(medianMs)} ms, ${figure(cellsPerSecond / 1e6)} M cells/s`);
  label.appendChild(element("meter")).value = cellsPerSecond / fastest;
  return label;
}

function showRace({ kernel, baseline, speedup, speedupRange }: Comparison, { entry, scene }: Shown): void {
  const fastest = Math.max(kernel.cellsPerSecond, baseline.cellsPerSecond);
  const range = speedupRange.map((ratio) => ratio.toFixed(1)).join(" to ");
  const grid = `${entry.name}, ${scene.grid.width} × ${scene.grid.height}, with ${ruleName(entry)}`;
  byId("race").replaceChildren(
    lane("Kernel", kernel, fastest),
    lane("Baseline", baseline, fastest),
    element("p", `The kernel runs at ${speedup.toFixed(1)}× the speed of pure TypeScript (${range}) on ${grid}.`),
  );
}

export function offerRace(): void {
  let wanted = false;
  let job: Job<Comparison> | undefined;
  let timed: Shown | undefined;

  async function work(): Promise<void> {
    const shown = state.settled ? state.shown : undefined;
    if (!shown) job?.stop();
    if (!wanted && state.shown !== timed) byId("race").replaceChildren();
    if (!wanted || !shown || job) return;
    job = startJob("Timing", "compare", shown.scene.grid, { sides: shown.entry.sides });
    const comparison = await job.result.catch((failure: Failure) => {
      wanted = false;
      state.report(failure.message);
    });
    job = undefined;
    if (!comparison) return work();
    [wanted, timed] = [false, shown];
    showRace(comparison, shown);
  }

  onClick("compare", () => {
    wanted = true;
    byId("race").replaceChildren();
    work();
  });
  state.addEventListener("change", work);
  state.addEventListener("cancel", () => {
    wanted = false;
  });
}
