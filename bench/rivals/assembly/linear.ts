// The baseline's method in AssemblyScript, step for step as native.cpp has it, to show what WebAssembly alone gives.
// The grid must have a border of air.

// A counter drops by one for each exposed side, so it reaches its own mark once and never the other.
const MELTS: u32 = 16;
const FLOODS: u32 = 48;
const OUTSIDE: u32 = 0;
const MAX_HOURS: usize = 65536;

let width: usize = 0;
let size: usize = 0;
let counters: usize = 0;

/** Address of a u32 for each hour: the cells that melted in it. */
export function melted(): usize {
  return (__heap_base + 15) & ~15;
}

/** Makes room for a grid, and returns where its cells go. */
export function open(gridWidth: usize, cells: usize): usize {
  width = gridWidth;
  size = cells;
  counters = melted() + 4 * MAX_HOURS + width;
  const missing = <i32>((counters + 9 * size + width + 256) >> 16) + 1 - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
  return counters;
}

/** Turns the cells to counters, with a row of outside air above and below. Returns the first list. */
function prepare(): usize {
  const end = counters + size;
  for (let at = counters; at < end; at += 16) {
    const isAir = i8x16.eq(v128.load(at), i8x16.splat(0));
    v128.store(at, v128.bitselect(i8x16.splat(<i8>(FLOODS + 1)), i8x16.splat(<i8>(MELTS + 2)), isAir));
  }
  memory.fill(counters - width, <u8>OUTSIDE, width);
  memory.fill(end, <u8>OUTSIDE, width);
  store<u8>(counters, OUTSIDE);
  const list = (end + width + 63) & ~15;
  store<usize>(list, counters);
  return list;
}

class Step {
  /** Exposes a side of `cell`, and returns what its counter reached. */
  @inline static expose(branches: bool, cell: usize): u32 {
    const needed = <u32>load<u8>(cell);
    if (!branches) store<u8>(cell, needed - 1);
    else if (needed !== OUTSIDE) store<u8>(cell, needed === MELTS + 2 ? MELTS + 1 : OUTSIDE);
    return needed - 1;
  }

  /** Adds `cell` to a list if `wanted`, and returns the list's new end. */
  @inline static append(branches: bool, end: usize, cell: usize, wanted: bool): usize {
    if (branches && !wanted) return end;
    store<usize>(end, cell);
    return end + (branches ? 4 : usize(wanted) << 2);
  }

  /** Melts an hour, from the list of cells that have just opened. Returns the end of the list of those that melt. */
  @inline static hour(branches: bool, opened: usize, openedEnd: usize, melting: usize): usize {
    const stride = width;
    let air = openedEnd;
    let cheese = melting;
    for (let next = opened; next < air; ) {
      if (branches) air -= 4;
      const cell = load<usize>(branches ? air : next);
      if (!branches) next += 4;
      const west = Step.expose(branches, cell - 1);
      air = Step.append(branches, air, cell - 1, west === FLOODS);
      cheese = Step.append(branches, cheese, cell - 1, west === MELTS);
      const east = Step.expose(branches, cell + 1);
      air = Step.append(branches, air, cell + 1, east === FLOODS);
      cheese = Step.append(branches, cheese, cell + 1, east === MELTS);
      const north = Step.expose(branches, cell - stride);
      air = Step.append(branches, air, cell - stride, north === FLOODS);
      cheese = Step.append(branches, cheese, cell - stride, north === MELTS);
      const south = Step.expose(branches, cell + stride);
      air = Step.append(branches, air, cell + stride, south === FLOODS);
      cheese = Step.append(branches, cheese, cell + stride, south === MELTS);
    }
    return cheese;
  }
}

// These two are exported only to keep them from being inlined, since V8 optimises between calls.
export function hourWithBranches(opened: usize, openedEnd: usize, melting: usize): usize {
  return Step.hour(true, opened, openedEnd, melting);
}

export function hourWithout(opened: usize, openedEnd: usize, melting: usize): usize {
  return Step.hour(false, opened, openedEnd, melting);
}

/** Returns the hours. */
export function melt(branches: bool): u32 {
  let opened = prepare();
  let melting = opened + 4 * size + 64;
  let hours: u32 = 0;
  for (let bytes: usize = 4; ; hours++) {
    const end = opened + bytes;
    bytes = (branches ? hourWithBranches(opened, end, melting) : hourWithout(opened, end, melting)) - melting;
    if (bytes === 0) break;
    store<u32>(melted() + 4 * hours, bytes / 4);
    const spent = opened;
    opened = melting;
    melting = spent;
  }
  return hours;
}
