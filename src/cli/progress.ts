const SHOW_AFTER_MS = 500;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on standard error, for a terminal only, and only once the command has run for a while. */
class ProgressBar {
  #nextDraw = SHOW_AFTER_MS;
  #drawn = false;

  update(label: string, done: number, total: number | undefined): void {
    if (!process.stderr.isTTY || performance.now() < this.#nextDraw) return;
    const share = total ? done / total : 0;
    const filled = "#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    this.show(total === undefined ? `${label} ${done} rows` : `${label} [${filled}] ${Math.floor(share * 100)}%`);
  }

  /** Passes rows on, and with a `label` shows how many have gone by. */
  *track(label: string | undefined, rows: Iterable<Uint8Array>, total: number): Generator<Uint8Array> {
    let done = 0;
    for (const row of rows) {
      yield row;
      if (label) this.update(label, ++done, total);
    }
  }

  /** Names a phase at once, for one that cannot say how far it has come. */
  show(text: string): void {
    if (!process.stderr.isTTY) return;
    this.#nextDraw = performance.now() + REDRAW_MS;
    this.#drawn = true;
    process.stderr.write(CLEAR_LINE + text);
  }

  clear(): void {
    if (this.#drawn) process.stderr.write(CLEAR_LINE);
    this.#drawn = false;
  }
}

export const bar = new ProgressBar();
