export { adler32 } from "./adler32";
export { exhausted } from "./arena";
export { findChanges } from "./changes";
export { convertBytes, convertDark, convertDistant, convertNumbers, widenPixels } from "./convert";
// The passes are exported only to keep them from being inlined into `run`. V8 switches to
// optimised code between calls, so small functions that return often get there sooner.
export { grow } from "./flood";
export { apply, findOneSide, findTwoSides } from "./melt";
export { gather, mark } from "./order";
export { stamp } from "./overview";
export { cheese, open, packBits, packRows } from "./pack";
export { cellsMelted, hours, melted, run, start } from "./run";
export { match } from "./scan";
export { rest } from "./sleep";
export { spread } from "./spread";
export { record } from "./times";
export { unpackTimes } from "./transpose";
export { unpackLeft, unpackOutside, unpackOverview } from "./unpack";
export { sample } from "./view";
