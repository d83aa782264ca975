// The compiled kernel. The build writes this module.
export const base64: string;
