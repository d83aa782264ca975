// The rule, word for word, with no care for speed.

const SIDES = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** Everything beyond the edge is outside air, and so is all air joined to it through cell sides. */
function findOutside({ width, height, data }) {
  const marked = new Uint8Array(width * height);
  const beyond = (x, y) => x < 0 || y < 0 || x >= width || y >= height;
  const exposedSides = (x, y) =>
    SIDES.filter(([dx, dy]) => beyond(x + dx, y + dy) || marked[(y + dy) * width + x + dx]).length;
  const todo = [];
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (exposedSides(x, y) > 0) todo.push([x, y]);
  for (const [x, y] of todo) {
    if (beyond(x, y) || data[y * width + x] || marked[y * width + x]) continue;
    marked[y * width + x] = 1;
    for (const [dx, dy] of SIDES) todo.push([x + dx, y + dy]);
  }
  return { marked, exposedSides };
}

export function oracleOutside(grid) {
  return { width: grid.width, height: grid.height, data: findOutside(grid).marked };
}

/** Each hour, all at once, every cheese cell with at least `sides` sides on outside air melts. */
export function oracleMelt({ width, height, data }, sides = 2) {
  const left = Uint8Array.from(data);
  const times = new Uint16Array(width * height);
  const melted = [];
  while (left.includes(1)) {
    const { exposedSides } = findOutside({ width, height, data: left });
    const melting = [...left.keys()].filter((i) => left[i] && exposedSides(i % width, Math.floor(i / width)) >= sides);
    const hour = melted.push(melting.length);
    for (const i of melting) {
      left[i] = 0;
      times[i] = hour;
    }
  }
  return { width, height, hours: melted.length, melted: Uint32Array.from(melted), times, warnings: [] };
}
