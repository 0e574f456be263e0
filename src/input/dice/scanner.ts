import { DICE_LIMITS } from '../../core/dice/expression.ts';
import { LARGEST_NUMBER } from '../../core/dice/normal-form.ts';

/** What keyboards and word processors put in place of the signs of the notation. */
const PLAIN_FORMS: readonly (readonly [RegExp, string])[] = [
  [/[\s\u200b]/, ' '],
  [/[\u2010-\u2015\u2212\u30fc\ufe63]/, '-'],
  [/÷/, '/'],
  [/≧/, '≥'],
  [/≦/, '≤'],
];

const FULL_WIDTH = /[\uff01-\uff5e]/;

/** Always one code unit, so that an index into the plain text is an index of a typed character. */
function plainForm(character: string): string {
  if (character.length > 1) return '\ufffd';
  const narrow = FULL_WIDTH.test(character) ? character.normalize('NFKC') : character;
  if (/[A-Z]/.test(narrow)) return narrow.toLowerCase();
  return PLAIN_FORMS.find(([typed]) => typed.test(narrow))?.[1] ?? narrow;
}

/** Puts text in place of the typed characters from one index up to another. */
export type Edit = readonly [from: number, to: number, text: string];

/** One way to understand a doubtful roll: the edits that would make it say so. */
export type Reading = readonly Edit[];

/** Why typed text is no roll, with the text rewritten in each way that it may have been meant. */
export class Misread extends Error {
  constructor(
    problem: string,
    readonly at: number,
    readonly rewrites: readonly string[],
  ) {
    super(problem);
  }
}

/** Reads typed dice from left to right. Its patterns must be sticky, and see lower case and plain signs. */
export interface Scanner {
  readonly plain: string;
  /** The index just past what was last taken. */
  end(): number;
  /** The index of the next character that is not a space. */
  at(): number;
  /** Whether a space comes next. */
  spaced(): boolean;
  /** What a pattern matches after any spaces. */
  sees(pattern: RegExp): RegExpExecArray | undefined;
  /** The same, moving past it. */
  take(pattern: RegExp): RegExpExecArray | undefined;
  /** Moves past a number if one comes next, and refuses one that is too large. */
  number(): number | undefined;
  /** The characters from an index on, as they were typed. */
  typedFrom(index: number): string;
  /** Refuses the text, pointing at a character: by default the next. */
  fail(problem: string, at?: number, readings?: readonly Reading[]): never;
}

function rewritten(characters: readonly string[], reading: Reading): string {
  const result = [...characters];
  for (const [from, to, text] of reading.toSorted((a, b) => b[0] - a[0])) result.splice(from, to - from, text);
  return result.join('');
}

export function scanner(text: string): Scanner {
  const characters = [...text];
  const plain = characters.map(plainForm).join('');
  let end = 0;
  const input: Scanner = {
    plain,
    end: () => end,
    at() {
      let next = end;
      while (plain[next] === ' ') next++;
      return next;
    },
    spaced: () => plain[end] === ' ',
    sees(pattern) {
      pattern.lastIndex = input.at();
      return pattern.exec(plain) ?? undefined;
    },
    take(pattern) {
      const found = input.sees(pattern);
      if (found) end = found.index + found[0].length;
      return found;
    },
    number() {
      const digits = input.take(/\d+/y);
      if (!digits) return undefined;
      return Number(digits[0]) > DICE_LIMITS.number ? input.fail(LARGEST_NUMBER, digits.index) : Number(digits[0]);
    },
    typedFrom: (index) => characters.slice(index).join(''),
    fail(problem, at = input.at(), readings = []) {
      const rewrites = readings.map((reading) => rewritten(characters, reading));
      throw new Misread(problem, at, rewrites);
    },
  };
  return input;
}
