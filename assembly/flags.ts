// A tile's byte of flags.

/** The tile is on the growing list because air has been poured into it. It is bit 0, so it can count entries. */
export const QUEUED: u32 = 1;
/** The tile is on the awake list, or is all outside and never needs to be. */
export const AWAKE: u32 = 2;

/** That neighbour is awake. The ring says so as it pours, and any other tile as it wakes. */
export const WEST: u32 = 0x10;
export const EAST: u32 = 0x20;
export const NORTH: u32 = 0x40;
export const SOUTH: u32 = 0x80;
export const NEIGHBOURS: u32 = WEST | EAST | NORTH | SOUTH;
