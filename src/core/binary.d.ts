// The compiled kernel. The build writes this module.
//
// Each byte, plus 3, is one of 88 `digits`, after "t" for 88 more or "e" for 176. Most bytes, the SIMD
// prefix among them, are then one character, and the common ones are common in JavaScript too. In a
// gzipped bundle, that is a fifth smaller than hexadecimal.

export const digits: string;
export const encoded: string;
