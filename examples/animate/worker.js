import { gridFromImage, melt, meltOrder } from "../../dist/standalone.js";

const SIDE = 2048;

/** With no file, a disc with holes in it. */
function drawCheese(context) {
  const disc = (x, y, radius) => context.fill(new Path2D(`M${x - radius} ${y}a${radius} ${radius} 0 1 1 0 .01z`));
  disc(SIDE / 2, SIDE / 2, SIDE / 2 - 8);
  context.fillStyle = "white";
  for (let i = 1; i < 150; i++)
    disc(
      SIDE / 2 + 80 * Math.sqrt(i) * Math.cos(2.4 * i),
      SIDE / 2 + 80 * Math.sqrt(i) * Math.sin(2.4 * i),
      15 + (i % 7) * 6,
    );
}

async function pixelsOf(file) {
  const image = file && (await createImageBitmap(file));
  const { width = SIDE, height = SIDE } = image ?? {};
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (image) context.drawImage(image, 0, 0);
  else drawCheese(context);
  return context.getImageData(0, 0, width, height);
}

addEventListener("message", async ({ data: file }) => {
  try {
    const result = melt(gridFromImage(await pixelsOf(file)), { times: true });
    const { width, height, melted } = result;
    const order = meltOrder(result);
    postMessage({ width, height, melted, order }, [order.buffer]);
  } catch (error) {
    postMessage({ error: error.message });
  }
});
