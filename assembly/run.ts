// Takes the passes in turn, in slices that can stop anywhere in a list.
//
//   a flood   spread → grow, until no tile is unfinished → spread …
//   an hour   mark → gather, in some hours → find → rest, in some hours → apply → grow …

import { claimZeroed, exhausted } from "./arena";
import { checkLists, countVisits } from "./checks";
import { grow } from "./flood";
import { ENTRY, Lists, placeLists } from "./lists";
import { apply, findOneSide, findTwoSides } from "./melt";
import { gather, Marks, mark, placeMarks, worthSorting } from "./order";
import { stamp } from "./overview";
import { cheese, finishRows } from "./pack";
import { drawSleeperPlanes, rest } from "./sleep";
import { drawRing, spread } from "./spread";
import { Layout, placeTiles, WORD } from "./tiles";
import { placeTimes, record } from "./times";

/** Idle tiles go to sleep only this often, in hours, since many would be woken again at once. */
const REST_EVERY: u32 = 3;
const SORT_EVERY: u32 = 16;
/** Most holes are a cell or two, so a tile grows further at a visit only once it has been left unfinished. */
const FIRST_STEPS: u32 = 2;
const LATER_STEPS: u32 = 4;

/** The flood's passes come first. */
enum Pass {
  Grow,
  Spread,
  Mark,
  Gather,
  Find,
  Rest,
  Apply,
  Done,
}

let pass: Pass = Pass.Done;
/** What is left of the list that the pass walks. */
let cursor: usize = 0;
let end: usize = 0;
let steps: u32 = 0;
let sides: u32 = 0;
let timed: bool = false;
let meltedThisHour: u32 = 0;

/** Whole hours melted so far. */
export let hours: u32 = 0;
export let cellsMelted: u32 = 0;
/** Address of a u32 for each hour: the cells that melted in it. */
export let melted: usize = 0;

/** Ends the rows, and makes ready for the first flood. */
export function start(sidesToMelt: u32, withTimes: bool, withOverview: bool): void {
  sides = sidesToMelt;
  timed = withTimes;
  hours = 0;
  cellsMelted = 0;
  meltedThisHour = 0;
  finishRows();
  placeTiles();
  placeLists();
  placeMarks();
  melted = claimZeroed(((Layout.width + Layout.height) / 2 + 1) * 4);
  Layout.overview = withOverview ? claimZeroed(Layout.count * WORD) : 0;
  if (timed) placeTimes();
  if (exhausted) return;
  drawSleeperPlanes();
  drawRing();
  Passes.floodOn();
}

/**
 * Visits at most `visits` tiles, on the way to the end of hour `until`, and with `andFlood`, of the flood
 * after it. Returns whether there is more to do before that. A later call may go further.
 */
export function run(visits: u32, until: u32, andFlood: bool): bool {
  let budget = <usize>visits * ENTRY;
  while (budget > 0 && Passes.pending(until, andFlood)) {
    const from = cursor;
    cursor += min(end - from, budget);
    budget -= cursor - from;
    Passes.visit(from, cursor);
    if (!ASC_NO_ASSERT) {
      countVisits((cursor - from) / ENTRY);
      checkLists();
    }
    if (cursor === end) Passes.nextPass();
  }
  return Passes.pending(until, andFlood);
}

/** Inlined, since on a small or thin grid a pass may visit only a tile or two. */
class Passes {
  @inline static pending(until: u32, andFlood: bool): bool {
    return pass !== Pass.Done && !exhausted && (hours < until || (andFlood && pass <= Pass.Spread));
  }

  @inline static visit(from: usize, to: usize): void {
    if (pass === Pass.Grow) grow(from, to, steps);
    else if (pass === Pass.Spread) spread(from, to);
    else if (pass === Pass.Find && sides === 1) findOneSide(from, to);
    else if (pass === Pass.Find) findTwoSides(from, to);
    else if (pass === Pass.Rest) rest(from, to);
    else if (pass === Pass.Apply) Passes.recordAndApply(from, to);
    else if (pass === Pass.Mark) mark(from, to);
    else if (pass === Pass.Gather) gather(from, to);
    else unreachable();
  }

  @inline static recordAndApply(from: usize, to: usize): void {
    if (timed && cellsMelted < cheese) record(hours + 1, from, to);
    if (Layout.overview) stamp(hours + 1, from, to);
    const cells = apply(from, to);
    meltedThisHour += cells;
    cellsMelted += cells;
  }

  @inline static nextPass(): void {
    if (pass <= Pass.Spread) Passes.floodOn();
    else if (pass === Pass.Apply) Passes.endHour();
    else if (pass === Pass.Gather) Passes.begin(Pass.Find, Lists.awake, Lists.awakeEnd);
    else if (pass === Pass.Mark) {
      Passes.begin(Pass.Gather, Marks.start, Marks.end);
      Lists.awakeEnd = Lists.awake;
    } else if (pass === Pass.Find && hours % REST_EVERY === 0) {
      Passes.begin(Pass.Rest, Lists.awake, Lists.awakeEnd);
      Lists.awakeEnd = Lists.awake;
    } else if (pass === Pass.Find || pass === Pass.Rest) Passes.begin(Pass.Apply, Lists.awake, Lists.awakeEnd);
    else unreachable();
  }

  @inline static begin(next: Pass, from: usize, to: usize): void {
    pass = next;
    cursor = from;
    end = to;
  }

  @inline static floodOn(): void {
    if (Lists.growingEnd > Lists.growing) {
      steps = pass === Pass.Grow ? LATER_STEPS : FIRST_STEPS;
      Passes.begin(Pass.Grow, Lists.growing, Lists.growingEnd);
      Lists.growingEnd = Lists.growing;
    } else if (Lists.spreadingEnd > Lists.spreading) {
      Passes.begin(Pass.Spread, Lists.spreading, Lists.spreadingEnd);
      Lists.spreadingEnd = Lists.spreading;
    } else
      Passes.begin(hours % SORT_EVERY === 0 && worthSorting() ? Pass.Mark : Pass.Find, Lists.awake, Lists.awakeEnd);
  }

  @inline static endHour(): void {
    // While any cheese is left, its first cell in reading order has two sides outside, and melts.
    if (meltedThisHour === 0) {
      pass = Pass.Done;
      return;
    }
    store<u32>(melted + hours++ * 4, meltedThisHour);
    meltedThisHour = 0;
    Passes.floodOn();
  }
}
