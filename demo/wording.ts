// The library's messages name its own options and formats. These put them in the page's terms.

import type { Warning } from "cheese-melt";

const NO_BACKGROUND =
  "The picture's background was hard to tell. If the cheese looks wrong, tick Invert or Background in the image options.";

/** Invert is an answer to a doubt about the background, so it ends that. */
export function rewordWarnings(warnings: Warning[], isInverted: boolean): Warning[] {
  return warnings.flatMap((warning) => {
    if (warning.code !== "NO_GROUND") return [warning];
    return isInverted ? [] : [{ message: NO_BACKGROUND }];
  });
}

export function rewordError(error: Error): never {
  // Each browser has its own name and words for a file that it cannot get at.
  if (error instanceof DOMException) throw new Error("it is a folder, or has changed on disk. Open a file again.");
  error.message = error.message
    .replace("to PNG, PBM or PGM", "to PNG, JPEG, WebP, GIF, PBM or PGM")
    // The page's Mask is for images alone.
    .replace(/, or give the mask option[^.]*/, "");
  throw error;
}
