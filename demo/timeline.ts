// The hour on show: play, step and scrub, with a chart of the cells that melt in each.

import { byId, counted, element, onClick } from "./dom.js";

const MS_PER_HOUR = 700;
const LONGEST_PLAY_MS = 12_000;
const MOST_LABELS = 5;
const MOST_BARS = 240;
/** As a share of the chart's height. Some cheese melts in every hour, so every bar should be seen. */
const LEAST_BAR = 0.04;

export class Timeline {
  hour = 0;
  private melted: Uint32Array = new Uint32Array(0);
  /** The chart's bars as path data, each for `hoursPerBar` hours. */
  private bars: string[] = [];
  private hoursPerBar = 1;
  private playing = 0;
  private readonly slider = byId<HTMLInputElement>("hour");

  constructor(private readonly onChange: () => void) {
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
    onClick("play", () => this.togglePlay());
    onClick("back", () => this.goTo(this.hour - 1));
    onClick("step", () => this.goTo(this.hour + 1));
  }

  get hours(): number {
    return this.melted.length;
  }

  load(melted: Uint32Array): void {
    this.melted = melted;
    this.slider.max = String(this.hours);
    this.drawChart();
    this.goTo(0);
  }

  /** Pauses at an hour. */
  goTo(hour: number): void {
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    byId("play").textContent = "Play";
    this.show(hour);
  }

  togglePlay(): void {
    if (this.playing) {
      this.goTo(this.hour);
      return;
    }
    const first = this.hour < this.hours ? this.hour : 0;
    const start = performance.now();
    const msPerHour = Math.min(MS_PER_HOUR, LONGEST_PLAY_MS / this.hours);
    const advance = (): void => {
      const hour = first + Math.floor((performance.now() - start) / msPerHour);
      this.playing = requestAnimationFrame(advance);
      if (hour >= this.hours) this.goTo(hour);
      else if (hour !== this.hour) this.show(hour);
    };
    byId("play").textContent = "Pause";
    advance();
  }

  private show(hour: number): void {
    this.hour = Math.min(this.hours, Math.max(0, hour));
    const left = this.melted.subarray(this.hour).reduce((sum, cells) => sum + cells, 0);
    const next = left > 0 ? `, ${this.melted[this.hour].toLocaleString("en")} about to melt` : "";
    this.slider.valueAsNumber = this.hour;
    byId("moment").textContent = `Hour ${this.hour.toLocaleString("en")}: ${counted(left, "cell")} left${next}`;
    byId("bars-melted").setAttribute("d", this.bars.slice(0, Math.ceil(this.hour / this.hoursPerBar)).join(""));
    this.onChange();
  }

  private drawChart(): void {
    const span = Math.max(1, Math.ceil(this.hours / MOST_BARS));
    const peak = this.melted.reduce((most, cells) => Math.max(most, cells), 0);
    this.hoursPerBar = span;
    this.bars = Array.from({ length: Math.ceil(this.hours / span) }, (_, bar) => {
      const hours = this.melted.subarray(bar * span, (bar + 1) * span);
      const gap = this.hours < 60 ? 0.06 : 0;
      const height = Math.max(LEAST_BAR, Math.max(...hours) / peak);
      return `M${bar * span + gap} 1v${-height}h${hours.length - 2 * gap}V1z`;
    });
    byId("chart").setAttribute("viewBox", `0 0 ${Math.max(1, this.hours)} 1`);
    byId("bars").setAttribute("d", this.bars.join(""));
    const count = Math.min(this.hours, MOST_LABELS);
    const labels = Array.from({ length: count }, (_, i) => {
      const hour = 1 + Math.round((i * (this.hours - 1)) / Math.max(1, count - 1));
      const label = element("span", hour.toLocaleString("en"));
      label.style.left = `${(100 * (hour - 0.5)) / this.hours}%`;
      return label;
    });
    byId("axis").replaceChildren(...labels);
    const most =
      peak > 0
        ? `: at most ${peak.toLocaleString("en")}, in hour ${(this.melted.indexOf(peak) + 1).toLocaleString("en")}`
        : "";
    byId("chart-caption").textContent = `Cells melted by hour${most}`;
  }
}
