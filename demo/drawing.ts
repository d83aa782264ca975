// Strokes. Each goes on a copy of the grid that is on the board, and becomes an entry of its own.

import type { PackedGrid } from "cheese-melt";
import type { Board } from "./board.js";
import { bitAt, brush, flip } from "./brush.js";
import type { Point } from "./camera.js";
import { choice } from "./dom.js";
import type { Entry } from "./history.js";
import { state } from "./state.js";
import type { Timeline } from "./timeline.js";

const EDITED = ", edited";
/** In CSS pixels: how far a click or a tap may slip before it is a drag. */
const SLIP = 8;
/** In CSS pixels: how far the first finger of a pinch may go before the second lands. */
const PINCH_LEAD = 30;

interface Stroke {
  under: Entry;
  draft: PackedGrid;
  changed: boolean;
  /** The hour that was on show at the press. */
  hour: number;
  /** Where the press was, until it becomes a drag. */
  press: Point | undefined;
  /** In CSS pixels, along its path. */
  length: number;
}

export class Drawing {
  private stroke: Stroke | undefined;

  constructor(
    private readonly board: Board,
    private readonly timeline: Timeline,
  ) {}

  /** The cells that the board should show. */
  get cells(): PackedGrid | undefined {
    return this.stroke?.changed ? this.stroke.draft : (state.onBoard?.origin as PackedGrid | undefined);
  }

  /** Drawing is on the grid at its start, so a stroke brings that back on show. */
  begin(at: Point): void {
    this.end();
    const under = state.onBoard;
    // A stroke on a grid that is about to be replaced would throw the new one away.
    if (!under || under !== state.wanted) return;
    const grid = under.origin as PackedGrid;
    const draft = { ...grid, bits: grid.bits.slice() };
    this.stroke = { under, draft, changed: false, hour: this.timeline.hour, press: at, length: 0 };
    this.timeline.goTo(0);
    this.extend(at, at);
  }

  extend(from: Point, to: Point): void {
    const { board, stroke } = this;
    if (!stroke) return;
    // Until the stroke changes something, another grid may come under it.
    if (!stroke.changed && stroke.under !== state.wanted) {
      this.begin(to);
      return;
    }
    const { draft, changed, press } = stroke;
    const { cellSize, cellsInView, brushRadius } = board.camera;
    const pixelsFrom = ({ x, y }: Point): number => Math.hypot((to.x - x) * cellSize.x, (to.y - y) * cellSize.y);
    stroke.length += pixelsFrom(from);
    if (press && pixelsFrom(press) > SLIP) stroke.press = undefined;
    // A click spares cheese that had melted, since it could not be seen. The heatmap shows all of it at every hour.
    const sparedUpTo = stroke.press && choice("view") === "melt" ? stroke.hour : 0;
    const wanted = choice("tool") === "draw" ? 1 : 0;
    brush(cellsInView, press ?? from, to, brushRadius, (x, y) => {
      if (bitAt(draft, x, y) === wanted) return;
      const cell = board.cellAt({ x, y });
      if (cell?.isCheese && cell.outsideAt <= sparedUpTo) return;
      flip(draft, x, y);
      stroke.changed = true;
      board.redrawCells();
    });
    if (stroke.changed && !changed) state.hold(true);
  }

  end(): void {
    const { stroke } = this;
    this.stroke = undefined;
    if (!stroke?.changed) return;
    const { name, sides, image, family } = stroke.under;
    const edited = name.endsWith(EDITED) ? name : name + EDITED;
    state.want({ name: edited, origin: stroke.draft, sides, image, family, unsaved: true });
    state.hold(false);
  }

  /** Ends a stroke that is under way. One that has barely begun is taken back, and with it the change of hour. */
  interrupt(): void {
    const { stroke } = this;
    if (!stroke || stroke.length > PINCH_LEAD) {
      this.end();
      return;
    }
    this.stroke = undefined;
    if (stroke.changed) state.hold(false);
    this.timeline.goTo(stroke.hour);
  }
}
