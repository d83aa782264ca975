// Pointer, wheel and keyboard on the board.

import type { Board, Point } from "./board.js";
import { choice, onClick } from "./dom.js";
import type { Drawing } from "./drawing.js";

export interface Actions {
  drawing: Drawing;
  /** The user is pointing at this position in the grid, or at none. */
  point(at: Point | undefined): void;
  togglePlay(): void;
}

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

export function listenToPointers(board: Board, { drawing, point }: Actions): void {
  const { canvas } = board;
  const down = new Map<number, Point>();
  /** From a second finger until the last is lifted. */
  let pinching = false;
  const mark = (from: Point, to: Point): void => drawing.mark(board.positionAt(from), board.positionAt(to));

  canvas.addEventListener("pointerdown", ({ pointerId, x, y, button }) => {
    if (button !== 0) return;
    canvas.setPointerCapture(pointerId);
    pinching = down.set(pointerId, { x, y }).size > 1;
    if (pinching) drawing.end(false);
    else if (isDrawing()) mark({ x, y }, { x, y });
    point(board.positionAt({ x, y }));
  });
  canvas.addEventListener("pointermove", ({ pointerId, x, y }) => {
    const [from, to] = [down.get(pointerId), { x, y }];
    point(board.positionAt(to));
    if (!from) return;
    down.set(pointerId, to);
    const other = [...down.values()].find((finger) => finger !== to);
    if (other) board.zoom(distance(to, other) / (distance(from, other) || 1), board.positionAt(other));
    else if (isDrawing() && !pinching) mark(from, to);
    else if (board.zoomedIn) board.pan(x - from.x, y - from.y);
  });
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && point(undefined));
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    down.delete(pointerId);
    drawing.end(true);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      board.zoom(
        ZOOM_STEP ** -Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode ? 6 : 200))),
        board.positionAt(event),
      );
    },
    { passive: false },
  );

  onClick("zoom-in", () => board.zoom(ZOOM_STEP));
  onClick("zoom-out", () => board.zoom(1 / ZOOM_STEP));
  onClick("fit", () => board.fit());
}

export function listenToKeys(board: Board, { drawing, point, togglePlay }: Actions): void {
  const { canvas } = board;
  let pen: Point | undefined;

  /** The pen starts in the middle of the view, and steps by its own size. Zoomed in, the view follows it. */
  const movePen = (right: number, down: number): Point => {
    const step = 2 * board.brushRadius() + 1;
    const { x, y } = pen ?? board.positionAt();
    const within = (value: number, cells: number): number => Math.min(cells - 1, Math.max(0, Math.floor(value)));
    pen = { x: within(x + right * step, board.size.width), y: within(y + down * step, board.size.height) };
    if (board.zoomedIn) board.lookAt({ x: pen.x + 0.5, y: pen.y + 0.5 });
    board.showPen(pen);
    point(pen);
    return pen;
  };

  canvas.addEventListener("focus", () => isDrawing() && canvas.matches(":focus-visible") && movePen(0, 0));
  canvas.addEventListener("blur", () => {
    pen = undefined;
    board.showPen(pen);
  });
  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    const arrow = ARROWS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && isDrawing()) movePen(...arrow);
    else if (arrow) board.pan(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else if (key === "+" || key === "=") board.zoom(ZOOM_STEP);
    else if (key === "-") board.zoom(1 / ZOOM_STEP);
    else if (key === " ") togglePlay();
    else if (key === "Enter" && isDrawing()) {
      const at = movePen(0, 0);
      drawing.mark(at, at);
      drawing.end(true);
    } else return;
    event.preventDefault();
  });
}
