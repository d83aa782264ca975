// The page moves the view and the focus only where that takes nothing from the user.

import { byId } from "./dom.js";

/** Until this long after a press, the second tap of a double tap may come, and must find the same button. */
const DOUBLE_TAP_MS = 400;
let lastUse = 0;

for (const type of ["pointerdown", "keydown", "wheel", "input"]) {
  addEventListener(
    type,
    () => {
      lastUse = performance.now();
    },
    { capture: true, passive: true },
  );
}

export function isIdleSince(time: number): boolean {
  return lastUse <= time;
}

/** Scrolls to what the user asked for at that time, unless they have gone on to something else. */
export function reveal(id: string, asked: number): void {
  const scroll = (): unknown => isIdleSince(asked) && byId(id).scrollIntoView({ block: "nearest" });
  setTimeout(scroll, asked + DOUBLE_TAP_MS - performance.now());
}

/** Changes the page. If that takes away the control with the focus, the answer gets it. */
export function keepingFocus(change: () => void): void {
  const focused = document.activeElement;
  change();
  const isGone = focused && (!focused.isConnected || focused.matches(":disabled, [hidden] *, [inert] *"));
  if (isGone) byId("answer-line").focus({ preventScroll: true });
}
