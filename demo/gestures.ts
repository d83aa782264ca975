// Pointer, wheel and keyboard on the board.

import type { Board } from "./board.js";
import { type Camera, clamp, type Point } from "./camera.js";
import { choice, onClick } from "./dom.js";
import type { Drawing } from "./drawing.js";

const ZOOM_STEP = 1.5;
/** In CSS pixels. */
const PAN_STEP = 60;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function isDrawing(): boolean {
  return choice("tool") !== "pan";
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** One of two fingers moves. The grid follows the point between them, and grows as they part. */
function pinch(camera: Camera, from: Point, to: Point, other: Point): void {
  const between = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
  camera.zoom(distance(to, other) / (distance(from, other) || 1), camera.positionAt(between));
  camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
}

export function listenToPointers(board: Board, drawing: Drawing): void {
  const { canvas, camera } = board;
  const down = new Map<number, Point>();
  /** From a second finger until the last is lifted. */
  let pinching = false;

  canvas.addEventListener("pointerdown", ({ pointerId, x, y, button }) => {
    if (button !== 0) return;
    canvas.setPointerCapture(pointerId);
    pinching = down.set(pointerId, { x, y }).size > 1;
    if (pinching) drawing.interrupt();
    else if (isDrawing()) drawing.begin(camera.positionAt({ x, y }));
  });
  canvas.addEventListener("pointermove", ({ pointerId, pointerType, x, y }) => {
    const [from, to] = [down.get(pointerId), { x, y }];
    if (pointerType !== "touch") board.pointAt({ mouse: to });
    if (!from) return;
    down.set(pointerId, to);
    const other = [...down.values()].find((finger) => finger !== to);
    if (other) pinch(camera, from, to, other);
    else if (isDrawing() && !pinching) drawing.extend(camera.positionAt(from), camera.positionAt(to));
    else camera.pan(x - from.x, y - from.y);
  });
  // A finger that scrolls the page is cancelled, and so it never gets here.
  canvas.addEventListener("pointerup", ({ pointerType, x, y }) => {
    if (pointerType !== "touch") board.pointAt({ mouse: { x, y } });
    else if (!pinching) board.pointAt({ tapped: camera.positionAt({ x, y }) });
  });
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && board.pointAt({}));
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    down.delete(pointerId);
    drawing.end();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      // The wheel alone scrolls the page. A pinch on a trackpad comes as the wheel with Ctrl.
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const steps = -clamp(event.deltaY / (event.deltaMode ? 6 : 200), -1, 1);
      camera.zoom(ZOOM_STEP ** steps, camera.positionAt(event));
    },
    { passive: false },
  );

  onClick("zoom-in", () => camera.zoom(ZOOM_STEP));
  onClick("zoom-out", () => camera.zoom(1 / ZOOM_STEP));
  onClick("fit", () => camera.fit());
}

export function listenToKeys(board: Board, drawing: Drawing, togglePlay: () => void): void {
  const { canvas, camera } = board;
  const middleOf = (pen?: Point): Point => (pen ? { x: pen.x + 0.5, y: pen.y + 0.5 } : camera.middle);

  /** The pen starts in the middle of the view, and steps by its own size. Zoomed in, the view follows it. */
  const movePen = (right: number, down: number): void => {
    const step = 2 * camera.brushRadius + 1;
    const { x, y } = middleOf(board.pen);
    const to = { x: x + right * step, y: y + down * step };
    if (right || down) camera.lookAt(to);
    board.placePen(to);
    board.showPen(true);
    board.pointAt({});
  };

  canvas.addEventListener("focus", () => isDrawing() && canvas.matches(":focus-visible") && movePen(0, 0));
  canvas.addEventListener("blur", () => board.showPen(false));
  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    const arrow = ARROWS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && isDrawing()) movePen(...arrow);
    else if (arrow) camera.pan(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else if (key === "+" || key === "=") camera.zoom(ZOOM_STEP, middleOf(board.shownPen));
    else if (key === "-") camera.zoom(1 / ZOOM_STEP, middleOf(board.shownPen));
    else if (key === " ") togglePlay();
    else if (key === "Enter" && isDrawing()) {
      movePen(0, 0);
      drawing.begin(middleOf(board.pen));
      drawing.end();
    } else return;
    event.preventDefault();
  });
}
