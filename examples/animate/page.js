const FRAMES = 300;
const [CHEESE] = new Uint32Array(Uint8Array.of(247, 200, 72, 255).buffer);
const [canvas, input, output] = ["canvas", "input", "output"].map((name) => document.querySelector(name));
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
let request = 0;

function animate({ width, height, melted, order }) {
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  const image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (const cell of order) pixels[cell] = CHEESE;

  let [hour, next, frames, spent] = [0, 0, 0, 0];
  const frame = () => {
    const start = performance.now();
    // Only the cells that melt are touched: they are the next entries of `order`.
    for (; hour < Math.min(melted.length, (frames * melted.length) / FRAMES); hour++) {
      for (const end = next + melted[hour]; next < end; next++) pixels[order[next]] = 0;
    }
    context.putImageData(image, 0, 0);
    spent += performance.now() - start;
    output.value = `Hour ${hour} of ${melted.length}, at ${(spent / ++frames).toFixed(1)} ms a frame`;
    if (hour < melted.length) request = requestAnimationFrame(frame);
  };
  frame();
}

worker.onmessage = ({ data }) => {
  cancelAnimationFrame(request);
  if (data.error) output.value = data.error;
  else animate(data);
};
input.onchange = () => worker.postMessage(input.files[0]);
worker.postMessage(undefined);
