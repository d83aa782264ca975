import type { Grid } from "cheese-melt";

/** The usual solution, which floods the whole grid again every hour. The grid must have a border of air. */
export function meltByReflooding({ width, data }: Grid): Uint32Array<ArrayBuffer> {
  const cheese = data.slice();
  const touches = new Uint8Array(data.length);
  const stack = new Int32Array(data.length);
  const steps = [-1, 1, -width, width];
  const melted: number[] = [];
  for (;;) {
    touches.fill(0)[0] = 1;
    stack[0] = 0;
    for (let top = 1; top > 0; ) {
      const cell = stack[--top];
      for (let side = 0; side < 4; side++) {
        const next = cell + steps[side];
        if (next >= 0 && next < data.length && touches[next]++ === 0 && !cheese[next]) stack[top++] = next;
      }
    }
    let count = 0;
    for (let cell = 0; cell < data.length; cell++) {
      if (!cheese[cell] || touches[cell] < 2) continue;
      cheese[cell] = 0;
      count++;
    }
    if (count === 0) return Uint32Array.from(melted);
    melted.push(count);
  }
}
