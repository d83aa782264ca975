// Strokes. Each goes on a copy of the grid that is on the board, and becomes an entry of its own.

import type { PackedGrid } from "cheese-melt";
import type { Board } from "./board.js";
import { brush } from "./brush.js";
import type { Point } from "./camera.js";
import { choice } from "./dom.js";
import type { Entry } from "./history.js";
import { state } from "./state.js";
import type { Timeline } from "./timeline.js";

const EDITED = ", edited";

export class Drawing {
  private stroke: { under: Entry; draft: PackedGrid; changed: boolean } | undefined;

  constructor(
    private readonly board: Board,
    private readonly timeline: Timeline,
  ) {}

  /** The cells that the board should show. */
  get cells(): PackedGrid | undefined {
    return this.stroke?.changed ? this.stroke.draft : (state.onBoard?.origin as PackedGrid | undefined);
  }

  mark(from: Point, to: Point): void {
    const { board, timeline } = this;
    const under = state.onBoard;
    if (!under) return;
    // Until the stroke changes something, another grid may come under it.
    if (!this.stroke?.changed && this.stroke?.under !== under) {
      const grid = under.origin as PackedGrid;
      this.stroke = { under, draft: { ...grid, bits: grid.bits.slice() }, changed: false };
      // Drawing is on the grid at its start. A press on melted cheese only brings that back on show.
      const cell = board.cellAt(to);
      const hasMelted = cell?.isCheese && cell.outsideAt <= timeline.hour;
      timeline.goTo(0);
      if (hasMelted) return;
    }
    const { stroke } = this;
    if (!stroke || !brush(stroke.draft, from, to, board.camera.brushRadius, choice("tool") === "draw" ? 1 : 0)) return;
    if (!stroke.changed) {
      stroke.changed = true;
      state.hold(true);
    }
    board.redrawCells();
  }

  end(keep: boolean): void {
    const { stroke } = this;
    this.stroke = undefined;
    if (!stroke?.changed) return;
    const { name, sides, image, family } = stroke.under;
    const edited = name.endsWith(EDITED) ? name : name + EDITED;
    if (keep) state.want({ name: edited, origin: stroke.draft, sides, image, family, unsaved: true });
    state.hold(false);
  }
}
