/**
 * The compiled kernel. The build writes this module. Each byte, plus 3, is a digit in base 88 that
 * counts from "#", after "|" for 88 more or "}" for 176. Most bytes, the SIMD prefix among them, are
 * then one character, which gzips a seventh smaller than hexadecimal.
 */
export const encoded: string;
