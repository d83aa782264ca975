// Hands out linear memory by offset, since AssemblyScript's allocators stop short of 1 GiB a block.
// Blocks follow one another with no gap, so a region grows by being claimed again.

const PAGE_BITS: u64 = 16;
const MAX_PAGES: u64 = 65535;

let top: usize = 0;
/** Memory from here up has never been handed out, so it is still zero. */
let untouched: usize = 0;

/** Set when a claim fails. Nothing more may be written until the next `release`. */
export let exhausted: bool = false;

/** Takes back every block. */
export function release(): void {
  top = __heap_base;
  exhausted = false;
}

/** Moves the start of the next block to a multiple of `size`, a power of two. */
export function alignTo(size: usize): void {
  top = (top + size - 1) & ~(size - 1);
}

/** A block with any contents. */
export function claim(bytes: usize): usize {
  const start = top;
  const pages = ((<u64>start + <u64>bytes) >> PAGE_BITS) + 1;
  const missing = <i32>pages - memory.size();
  // V8 may collect garbage at each growth, so it is done in strides. Spare pages cost nothing.
  const grown = missing <= 0 || memory.grow(missing + (memory.size() >> 2)) >= 0 || memory.grow(missing) >= 0;
  if (pages > MAX_PAGES || !grown) exhausted = true;
  if (exhausted) return 0;
  top += bytes;
  untouched = max(untouched, top);
  return start;
}

/** A block of zeros. Fresh pages are left alone, so they cost nothing until they are used. */
export function claimZeroed(bytes: usize): usize {
  const used = untouched;
  const start = claim(bytes);
  if (!exhausted && start < used) memory.fill(start, 0, min(bytes, used - start));
  return start;
}
