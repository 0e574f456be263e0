import type { Comparison, Step } from '../../core/dice/expression.ts';

/** The suffixes of the normal spelling, each with the step of a pool that it sets. */
export const STEPS = {
  ro: 'reroll',
  rr: 'reroll',
  x: 'explode',
  xo: 'explode',
  '!!': 'explode',
  min: 'min',
  max: 'max',
  kh: 'keep',
  kl: 'keep',
  dl: 'keep',
  dh: 'keep',
  s: 'success',
  ds: 'double',
  f: 'failure',
} as const satisfies Record<string, Step>;

export interface Spelling {
  readonly means: keyof typeof STEPS;
  /** The number that it stands for with nothing after it. */
  readonly alone?: 1 | 'top';
  /** How a number after it is compared with a face. A keep or a clamp takes its number as it is. */
  readonly number?: Comparison;
  /** Whether a condition after it is its own, and if so whether all rollers read `<` and `>` there as strict. */
  readonly condition?: 'inclusive' | 'strict';
}

/** Every suffix's name. Some of these forms are only there to be refused: see `DOUBTS`. */
export const SPELLINGS: Readonly<Record<string, Spelling>> = {
  ro: { means: 'ro', alone: 1, number: '=', condition: 'inclusive' },
  r: { means: 'ro', alone: 1, number: '=', condition: 'inclusive' },
  rr: { means: 'rr', alone: 1, number: '=', condition: 'strict' },
  ir: { means: 'rr', number: '<=' },

  '!': { means: 'x', alone: 'top', number: '=', condition: 'inclusive' },
  e: { means: 'x', alone: 'top', number: '=', condition: 'inclusive' },
  x: { means: 'x', alone: 'top', number: '=', condition: 'strict' },
  ie: { means: 'x', alone: 'top', number: '>=' },
  xo: { means: 'xo', alone: 'top', number: '=', condition: 'strict' },
  '!!': { means: '!!', alone: 'top', number: '=', condition: 'inclusive' },
  o: { means: '!!', number: '>=' },

  min: { means: 'min', number: '=' },
  mi: { means: 'min', number: '=' },
  m: { means: 'min', number: '=' },
  max: { means: 'max', number: '=' },
  ma: { means: 'max', number: '=' },

  kh: { means: 'kh', alone: 1, number: '=' },
  k: { means: 'kh', alone: 1, number: '=' },
  kl: { means: 'kl', alone: 1, number: '=' },
  l: { means: 'kl', number: '=' },
  dl: { means: 'dl', alone: 1, number: '=' },
  d: { means: 'dl', alone: 1, number: '=' },
  pl: { means: 'dl', alone: 1, number: '=' },
  dh: { means: 'dh', alone: 1, number: '=' },
  ph: { means: 'dh', alone: 1, number: '=' },

  s: { means: 's', condition: 'inclusive' },
  t: { means: 's', number: '>=' },
  tl: { means: 's', number: '<=' },
  u: { means: 's', number: '<=' },
  cs: { means: 's', number: '=', condition: 'strict' },
  ds: { means: 'ds', number: '=', condition: 'inclusive' },
  f: { means: 'f', number: '=', condition: 'inclusive' },
  df: { means: 'f', number: '=', condition: 'strict' },
};

/** A whole run of letters, in any alphabet: "dégâts" does not begin with the word "d". */
export const WORD = /[\p{L}\p{M}]+/uy;

export const isSuffixName = (word: string | undefined): boolean => word !== undefined && Object.hasOwn(SPELLINGS, word);

export const LONGEST_NAME = new RegExp(
  Object.keys(SPELLINGS)
    .sort((a, b) => b.length - a.length)
    .join('|'),
  'y',
);
