// What a piece of text means as a cell.

const MAX_NUMBER = 4096;
const CELLS = [0, 1, 255];
/** A file spells its cells in only a few ways. */
const MAX_SPELLINGS = 8;

export interface Word {
  /** As the file has it, with any quotes. */
  readonly written: string;
  /** Unquoted and trimmed. */
  readonly value: string;
  /** 0, 1 or 255, or -1 if it is no cell. */
  readonly cell: number;
}

export function isNumber(value: string): boolean {
  return value.length < MAX_NUMBER && /^[+-]?\d+([.,]\d*)?(e[+-]?\d+)?$/i.test(value);
}

export function unquote(field: string): string {
  const first = field[0];
  return (first === '"' || first === "'") && field.length > 1 && field.endsWith(first) ? field.slice(1, -1) : field;
}

/** 0, 1 or 255, or -1 if the value is no cell. */
export function cellOf(value: string): number {
  // No cell has an accent, and normalising a run of them takes quadratic time.
  if (!value || value.length >= MAX_NUMBER || /\p{M}/u.test(value)) return -1;
  const plain = value.normalize("NFKC").toLowerCase();
  // `01` is refused: it is more likely two cells run together than the number 1.
  const numeric = isNumber(plain) && !/^0\d/.test(plain);
  return CELLS[numeric ? CELLS.indexOf(Number(plain.replace(",", "."))) : ["false", "true"].indexOf(plain)] ?? -1;
}

/** Remembers the latest spellings of cells. That spares most parsing, and tells the scanner what to expect. */
export class Vocabulary {
  readonly spellings: Word[] = [];

  wordFor(written: string): Word {
    const { spellings } = this;
    for (let i = 0; i < spellings.length; i++) if (spellings[i].written === written) return spellings[i];
    const value = unquote(written).trim();
    const word = { written, value, cell: cellOf(value) };
    if (word.cell >= 0 && spellings.push(word) > MAX_SPELLINGS) spellings.shift();
    return word;
  }
}
