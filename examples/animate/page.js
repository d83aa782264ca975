/** The grid's side in cells, and the most that the picture's side may be in pixels. */
const [SIDE, PIXELS] = [32768, 768];
const { board, error, playing, restart, status, zoom } = Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
);
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
/** The cell at the picture's top left corner, and how many cells the picture is across. */
const camera = { x: 0, y: 0, across: SIDE };
/** The last event of each pointer that is down. */
const pointers = new Map();
let [wantsRestart, wantsFrame, isWaiting] = [true, true, false];

/** One frame is asked for at a time, so a slow one never piles up others behind it. */
function askForFrame() {
  wantsFrame = isWaiting;
  if (isWaiting) return;
  const step = Math.ceil(camera.across / PIXELS);
  const pixels = Math.round(camera.across / step);
  // Keeping to multiples of the step stops the picture from shimmering as it pans.
  const [x, y] = [camera.x, camera.y].map((edge) => step * Math.round(edge / step));
  const view = { x, y, width: pixels, height: pixels, step };
  if (wantsRestart) status.textContent = "Making the cheese…";
  worker.postMessage(wantsRestart ? { side: SIDE, view } : { hours: playing.checked ? Math.ceil(step / 4) : 0, view });
  [wantsRestart, isWaiting] = [false, true];
}

function draw({ image, hour, remaining }) {
  if (board.width !== image.width) board.width = board.height = image.width;
  board.getContext("2d").putImageData(image, 0, 0);
  status.textContent = `${SIDE} × ${SIDE}, hour ${hour}: ${remaining.toLocaleString("en")} cells left.`;
  isWaiting = false;
  if (wantsFrame || (playing.checked && remaining > 0)) askForFrame();
}

/** Moves the picture by some cells, but never off the grid. */
function pan(right, down) {
  const onGrid = (edge) => Math.max(0, Math.min(edge, SIDE - camera.across));
  [camera.x, camera.y] = [onGrid(camera.x + right), onGrid(camera.y + down)];
  askForFrame();
}

/** Zooms to the slider's value. One point stays put, given as shares of the picture's width and height. */
function zoomAbout(x, y) {
  const shrinkage = camera.across - SIDE / 2 ** zoom.valueAsNumber;
  camera.across -= shrinkage;
  pan(x * shrinkage, y * shrinkage);
}

/** Zooms about the point between two fingers, as one of them moves. */
function pinch(from, to, other) {
  const { x, y, width } = board.getBoundingClientRect();
  const apart = (finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
  zoom.valueAsNumber += Math.log2(apart(to) / apart(from));
  zoomAbout(((from.x + other.x) / 2 - x) / width, ((from.y + other.y) / 2 - y) / width);
}

function fail(message) {
  [status.textContent, error.textContent] = ["", message];
}

worker.onmessage = ({ data }) => (data.fault ? fail(data.fault) : requestAnimationFrame(() => draw(data)));
worker.onerror = ({ message }) =>
  fail(message || "The Worker could not load. Run npm ci, and serve the whole package.");
restart.onclick = () => {
  wantsRestart = true;
  zoom.value = 0;
  zoomAbout(0.5, 0.5);
};
playing.onchange = askForFrame;
zoom.oninput = () => zoomAbout(0.5, 0.5);
board.onwheel = (event) => {
  event.preventDefault();
  // The scale doubles for every 200 pixels that the wheel moves, or every 6 lines.
  zoom.valueAsNumber -= event.deltaY / (event.deltaMode ? 6 : 200);
  zoomAbout(event.offsetX / board.clientWidth, event.offsetY / board.clientHeight);
};
board.onpointerdown = (event) => {
  board.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
};
board.onlostpointercapture = ({ pointerId }) => pointers.delete(pointerId);
board.onpointermove = (to) => {
  const from = pointers.get(to.pointerId);
  if (!from) return;
  pointers.set(to.pointerId, to);
  const other = [...pointers.values()].find((pointer) => pointer !== to);
  if (other) pinch(from, to, other);
  // The picture follows the point between the fingers.
  const cellsPerPixel = camera.across / board.clientWidth / pointers.size;
  pan((from.x - to.x) * cellsPerPixel, (from.y - to.y) * cellsPerPixel);
};
askForFrame();
