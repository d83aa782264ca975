// The usual solution of problem 2638, which floods the whole grid again every hour. Put your own in its place.
export default function solve({ width, height, data }) {
  // The cheese is melted in a copy, with a frame of air around it.
  const stride = width + 2;
  const cheese = new Uint8Array(stride * (height + 2));
  for (let y = 0; y < height; y++) cheese.set(data.subarray(y * width, (y + 1) * width), (y + 1) * stride + 1);

  const steps = [-1, 1, -stride, stride];
  for (let hours = 0; ; hours++) {
    // For each cell, how many of its sides the outside air touches.
    const touches = new Uint8Array(cheese.length);
    const [outside, melting] = [[0], []];
    touches[0] = 1;
    while (outside.length > 0) {
      const cell = outside.pop();
      for (const step of steps) {
        const next = cell + step;
        if (next < 0 || next >= cheese.length) continue;
        touches[next]++;
        if (!cheese[next] && touches[next] === 1) outside.push(next);
        if (cheese[next] && touches[next] === 2) melting.push(next);
      }
    }
    if (melting.length === 0) return hours;
    for (const cell of melting) cheese[cell] = 0;
  }
}
