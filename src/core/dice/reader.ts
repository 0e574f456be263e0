import { invalid } from '../rules/refusal.ts';

/** Spelled out rather than taken from a Unicode table, which may differ where a roll is replayed. */
const SPACE = /[ \t\r\n\u00a0\u2000-\u200b\u202f\u3000\ufeff]/;

/** What phones and word processors put in place of the signs of the notation. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  '\u2010': '-',
  '\u2011': '-',
  '\u2013': '-',
  '\u2014': '-',
  '\u2212': '-',
  '\u2265': '>=',
  '\u2264': '<=',
};

/** One sign, letter or whole number, in lower case, and the index of the character where it began. */
interface Token {
  text: string;
  readonly at: number;
}

export interface Reader {
  /** The index of the next character that is not a space. */
  at(): number;
  done(): boolean;
  /** Moves past `signs` if they come next. */
  take(signs: string): boolean;
  /** Moves past a number if one comes next. A very long one is inexact, but past every limit. */
  number(): number | undefined;
  /** Refuses the notation, pointing at a character: by default the next. */
  fail(problem: string, at?: number): never;
}

const isDigit = (character: string | undefined): boolean => character !== undefined && /^[0-9]/.test(character);

function tokenise(characters: readonly string[]): Token[] {
  const tokens: Token[] = [];
  characters.forEach((character, at) => {
    const last = tokens.at(-1);
    if (last && isDigit(character) && isDigit(characters[at - 1])) last.text += character;
    else if (!SPACE.test(character)) {
      const plain = /[A-Z]/.test(character) ? character.toLowerCase() : (LOOKALIKES[character] ?? character);
      tokens.push(...[...plain].map((text) => ({ text, at })));
    }
  });
  return tokens;
}

/** A character that might not show, or might disturb a terminal, goes by its number. */
function shown(character: string): string {
  if (/[!-~\u00c0-\u024f\uff01-\uff5e]/.test(character) || character in LOOKALIKES) return `"${character}"`;
  return `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Where a problem is, in words. An index past the end is after the last character that shows. */
export function problemAt(characters: readonly string[], index: number, problem: string): string {
  const last = characters.findLastIndex((character) => !SPACE.test(character));
  if (last < 0) return 'is empty; write a roll such as 2d6+3';
  const [where, place] = index <= last ? ['at', index] : ['after', last];
  return `${where} character ${place + 1} (${shown(characters[place] as string)}), ${problem}`;
}

/** Reads notation 1 from left to right. Spaces mean nothing, except that they end a number. */
export function reader(text: string): Reader {
  const characters = [...text];
  const tokens = tokenise(characters);
  let next = 0;
  const at = (): number => tokens[next]?.at ?? characters.length;
  return {
    at,
    done: () => next === tokens.length,
    take(signs) {
      const found = [...signs].every((sign, offset) => tokens[next + offset]?.text === sign);
      if (found) next += signs.length;
      return found;
    },
    number: () => (isDigit(tokens[next]?.text) ? Number(tokens[next++]?.text) : undefined),
    fail: (problem, index = at()) => invalid('dice', problemAt(characters, index, problem)),
  };
}
