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

export class Drawing {
  private stroke: { under: Entry; draft: PackedGrid; hour: number; changed: boolean } | undefined;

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
    this.end(true);
    const under = state.onBoard;
    if (!under) return;
    const grid = under.origin as PackedGrid;
    // The heatmap shows all of the cheese at every hour.
    const hour = choice("view") === "heatmap" ? 0 : this.timeline.hour;
    this.stroke = { under, draft: { ...grid, bits: grid.bits.slice() }, hour, changed: false };
    this.timeline.goTo(0);
    this.extend(at, at);
  }

  extend(from: Point, to: Point): void {
    const { board, stroke } = this;
    if (!stroke) return;
    // Until the stroke changes something, another grid may come under it.
    if (!stroke.changed && stroke.under !== state.onBoard) {
      this.begin(to);
      return;
    }
    const { draft, hour, changed } = stroke;
    const wanted = choice("tool") === "draw" ? 1 : 0;
    brush(draft, from, to, board.camera.brushRadius, (x, y) => {
      if (bitAt(draft, x, y) === wanted) return;
      // Cheese that had melted by the hour on show at the press could not be seen, so it is spared.
      const cell = board.cellAt({ x, y });
      if (cell?.isCheese && cell.outsideAt <= hour) return;
      flip(draft, x, y);
      stroke.changed = true;
      board.redrawCells();
    });
    if (stroke.changed && !changed) state.hold(true);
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
