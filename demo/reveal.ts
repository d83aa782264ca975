// In a narrow window, the inputs are far below the board.

import { byId } from "./dom.js";
import { type NewGrid, state } from "./state.js";

/** Opens a grid, and scrolls to the board once it is there. A user who has gone on to something else is left alone. */
export async function openInView(grid: NewGrid): Promise<void> {
  const family = {};
  const waiting = new AbortController();
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => waiting.abort(), waiting);
  state.open({ ...grid, family });
  const shown = await state.result();
  if (shown?.entry.family === family && !waiting.signal.aborted) byId("board").scrollIntoView({ block: "nearest" });
  waiting.abort();
}
