// A tile's byte of flags. It is 0 while the tile sleeps.

/**
 * The tile is on the awake list, or is all outside and never needs to be. This is said four times,
 * so that a tile can take a different bit from each neighbour and join them with no shift.
 */
export const AWAKE: u8 = 0xf0;
export const WEST_AWAKE: u32 = 0x10;
export const EAST_AWAKE: u32 = 0x20;
export const NORTH_AWAKE: u32 = 0x40;
export const SOUTH_AWAKE: u32 = 0x80;

/** The tile is on the growing list, waiting to be poured into. It is bit 0, so it can count entries. */
export const QUEUED: u8 = 1;
