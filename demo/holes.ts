import { type Grid, outsideAir } from "cheese-melt";

/**
 * Adds to `times` the hour in which each sealed hole opens, which is when the first cell of its
 * wall melts. With that, any hour can be drawn without flooding again.
 */
export function addOpeningHours(grid: Grid, times: Uint16Array): void {
  const { width, data } = grid;
  const seen = outsideAir(grid).data;
  const hole = new Int32Array(data.length);
  const steps = [-1, 1, -width, width];
  for (let start = 0; start < data.length; start++) {
    if (data[start] | seen[start]) continue;
    let size = 1;
    let opens = 0xffff;
    hole[0] = start;
    seen[start] = 1;
    for (let i = 0; i < size; i++) {
      for (let side = 0; side < 4; side++) {
        // Sealed air is never on the edge, so every neighbour is in the grid.
        const next = hole[i] + steps[side];
        if (data[next]) opens = Math.min(opens, times[next]);
        else if (!seen[next]) {
          seen[next] = 1;
          hole[size++] = next;
        }
      }
    }
    for (let i = 0; i < size; i++) times[hole[i]] = opens;
  }
}
