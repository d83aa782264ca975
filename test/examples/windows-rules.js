// Loaded with --import, this makes node:fs refuse two things that Windows refuses.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { closeSync, ftruncateSync, openSync, rmSync } = fs;
const openFiles = new Map();

fs.openSync = (path, flags, mode) => {
  const file = openSync(path, flags, mode);
  openFiles.set(file, { path: String(path), appends: String(flags).startsWith("a") });
  return file;
};
fs.closeSync = (file) => {
  openFiles.delete(file);
  closeSync(file);
};
fs.ftruncateSync = (file, length) => {
  if (openFiles.get(file)?.appends) throw new Error("EPERM: a descriptor that appends cannot truncate");
  ftruncateSync(file, length);
};
fs.rmSync = (folder, options) => {
  if ([...openFiles.values()].some(({ path }) => path.startsWith(folder))) throw new Error("EBUSY: a file is open");
  rmSync(folder, options);
};
syncBuiltinESMExports();
