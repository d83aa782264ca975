// Strokes. They go on a draft over the last result, which stays whole until their own result comes.

import type { Grid } from "cheese-melt";
import type { Board, Point } from "./board.js";
import { brush } from "./brush.js";
import { choice } from "./dom.js";
import { pack } from "./packed.js";
import { state } from "./state.js";

const EDITED = ", edited";

export class Drawing {
  /** The draft of the stroke under way, and the one to go back to. */
  private stroke: { under: Grid; draft: Grid; before: Grid | undefined; changed: boolean } | undefined;

  constructor(private readonly board: Board) {}

  mark(from: Point, to: Point): void {
    const { board } = this;
    const under = board.draft ?? state.shown?.scene.grid;
    if (!under) return;
    // Until the stroke changes something, another result may come under it.
    const goesOn = this.stroke && (this.stroke.changed || this.stroke.under === under);
    const stroke = (goesOn && this.stroke) || {
      under,
      draft: { ...under, data: under.data.slice() },
      before: board.draft,
      changed: false,
    };
    this.stroke = stroke;
    if (!brush(stroke.draft, from, to, board.brushRadius(), choice("tool") === "draw" ? 1 : 0)) return;
    if (!stroke.changed) state.hold(true);
    stroke.changed = true;
    board.showDraft(stroke.draft);
  }

  end(keep: boolean): void {
    const { stroke } = this;
    this.stroke = undefined;
    if (!stroke?.changed || !state.shown) return;
    const { name, family } = state.shown.source;
    const origin = { packed: pack(stroke.draft) };
    if (keep)
      state.want({
        name: name.endsWith(EDITED) ? name : name + EDITED,
        origin,
        noteId: "stage-note",
        family,
        unsaved: true,
      });
    else this.board.showDraft(stroke.before);
    state.hold(false);
  }
}
