/** The build puts this in, so a command that is bundled into one file needs no package.json. */
declare const PACKAGE_VERSION: string;

export function packageVersion(): string {
  return PACKAGE_VERSION;
}
