// The source code around rows in brackets. It may name them and wrap them, but not change them.

import type { Line } from "./lines.js";
import { cellOf } from "./words.js";

/** `name =` or a notebook's prompt, and then calls that leave the cells as they are. */
const NAME = String.raw`^(?:Out\[\d+\]:)?(?:[^=\ufffd]+(?<!\([^)]*|[-+*/^&|!%~.<>])=)?\s*`;
const BEFORE_BRACKETS = RegExp(`${NAME}((\\w+\\.)*(\\w*(array|tensor)|matrix|constant|dataframe|uint8)\\(\\s*)*$`, "i");
/** The same with a type, as in `new int[][]`, or a declaration with no `=`, as in `vector<vector<int>> grid(`. */
const BEFORE_BRACES = RegExp(String.raw`${NAME}(([\p{L}\w\s:<>,.]|\[[^\]]*\]|\(\))*|[\w\s:<>,]+>(\s*\w+)?\s*\()$`, "u");
/** A bracket that has cells in it, a call that is left open, or a line that goes on. */
const OPENS_CODE = /[[{]\s*[01][\w.]{0,24}[\s,]+[01]|\([^()]*$|([[{\\~]|[\w)]\s+[-^])\s*$/;
/** What closes `array([[0]], dtype=uint8)` or `grid = [[0]];`, or a block of Markdown. */
const CLOSING = /^(?:[\s,)`]|shape=\([\d, ]*\)|[a-z_]+=[^\s,()[\]]+(?=[,)])|[a-z][\w.]*\))*(?:;\s*)?$/i;

/** Whether the text before the first bracket only names the rows. A name may hold one cell, as `Grid 1 =` does. */
export function isName(text: string, bracket: string): boolean {
  const cells = text.split(/[\s,;"=]+/).filter((word) => cellOf(word) >= 0);
  if (cells.length > 1 || /^[\s"]*(\d+|\d\.\d\S*|true|false)[\s,;"]/i.test(text)) return false;
  return (bracket === "{" ? BEFORE_BRACES : BEFORE_BRACKETS).test(text);
}

/** The length is bounded, since the pattern is slow on a long line. */
export function isClosing(text: string): boolean {
  return text.length < 4096 && CLOSING.test(text);
}

/** Whether a line above the rows could hold a grid, or change one. */
export function isCodeAbove({ text }: Line): boolean {
  return OPENS_CODE.test(text) && !BEFORE_BRACKETS.test(text);
}

/** The same for what follows the rows. A `//` remark counts only if it holds a grid, and `=` only with no size. */
export function isCodeAfter({ text, column }: Line, hasSize: boolean): boolean {
  const [code] = text.split("//", 1);
  if (/[[{]\s*[[{]/.test(text)) return true;
  if (isClosing(code)) return false;
  const goesOn = column > 1 || /^\s*(\)|\.[a-z])/i.test(code);
  return goesOn || (hasSize ? /[[{]/ : /[[{=]/).test(code);
}
