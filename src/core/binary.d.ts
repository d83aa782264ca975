/** The compiled kernel, in hexadecimal, which gzips a fifth smaller than base64. The build writes this module. */
export const hex: string;
