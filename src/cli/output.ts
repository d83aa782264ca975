import { once } from "node:events";
import type { ComputedGrid, Warning } from "../base/types.js";
import { packBits } from "../grid/bits.js";
import { rowsAsText, sizeLine } from "../grid/format.js";

const WRITE_BYTES = 65536;

export function complain(message: string): void {
  process.stderr.write(`cheese-melt: ${message}\n`);
}

export function printWarnings(warnings: Warning[]): void {
  for (const { message, line, option } of warnings) {
    complain(`warning: ${line ? `line ${line}: ` : ""}${message}${option ? `; try --${option}` : ""}`);
  }
}

/** Streams a grid to standard output, no faster than it is taken. */
export async function printGrid(
  grid: ComputedGrid,
  format: "text" | "pbm",
  onRows?: (done: number) => void,
): Promise<void> {
  const { width, height } = grid;
  const cells = new Uint8Array(width);
  let parts: Uint8Array[] = [Buffer.from(format === "pbm" ? `P4\n${width} ${height}\n` : sizeLine(width, height))];
  for (let y = 0; y < height; y++) {
    grid.row(y, cells.fill(0));
    const row = format === "pbm" ? packBits(cells) : rowsAsText(cells, width);
    if (parts.push(row) * row.length < WRITE_BYTES && y < height - 1) continue;
    if (!process.stdout.write(Buffer.concat(parts))) await once(process.stdout, "drain");
    parts = [];
    onRows?.(y + 1);
  }
}
