const SHOW_AFTER_MS = 500;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on standard error, for a terminal only, and only once the work has gone on for a while. */
export class ProgressBar {
  #nextDraw = performance.now() + SHOW_AFTER_MS;
  #drawn = false;

  update(label: string, done: number, total: number | undefined): void {
    if (!process.stderr.isTTY || performance.now() < this.#nextDraw) return;
    this.#nextDraw = performance.now() + REDRAW_MS;
    this.#drawn = true;
    const share = total ? done / total : 0;
    const bar = "#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    const state = total === undefined ? `${done} rows` : `[${bar}] ${Math.floor(share * 100)}%`;
    process.stderr.write(`${CLEAR_LINE}${label} ${state}`);
  }

  clear(): void {
    if (this.#drawn) process.stderr.write(CLEAR_LINE);
    this.#drawn = false;
  }
}
