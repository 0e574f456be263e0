/** Part of the format: a roll that these allowed must replay for ever. */
export const DICE_LIMITS = {
  /** Characters of notation, as typed and in its normal spelling. */
  length: 200,
  /** Dice asked for, over all terms. */
  dice: 200,
  sides: 1000,
  /** Dice drawn, explosions included. */
  drawn: 1000,
  constant: 1_000_000,
} as const;

export const COMPARISONS = {
  '>=': (value: number, target: number): boolean => value >= target,
  '<=': (value: number, target: number): boolean => value <= target,
  '>': (value: number, target: number): boolean => value > target,
  '<': (value: number, target: number): boolean => value < target,
  '=': (value: number, target: number): boolean => value === target,
} as const;

export type Comparison = keyof typeof COMPARISONS;
export type Sign = 1 | -1;

/** Like dice rolled together. They explode first, then some are kept, then those are summed or counted. */
export interface Pool {
  readonly sign: Sign;
  readonly count: number;
  readonly sides: number;
  /** Three sides, worth -1, 0 and +1. */
  readonly fudge?: true;
  /** Each highest face adds one more die to the pool. */
  readonly explode?: true;
  readonly keep?: { readonly end: 'highest' | 'lowest'; readonly count: number };
  /** The pool is worth the number of its dice that meet this. */
  readonly success?: { readonly comparison: Comparison; readonly target: number };
}

export interface Constant {
  readonly sign: Sign;
  readonly constant: number;
}

export type Term = Pool | Constant;

/** A sum of terms, of which at least one is a pool. */
export type Expression = readonly Term[];

export const isPool = (term: Term): term is Pool => 'sides' in term;

/** How many dice are rolled before any explodes. */
export const diceAskedFor = (expression: Expression): number =>
  expression.filter(isPool).reduce((sum, pool) => sum + pool.count, 0);

export const faceValue = (pool: Pool, face: number): number => (pool.fudge ? face - 2 : face);

/** What one kept die adds to its pool. */
export function score(pool: Pool, face: number): number {
  const value = faceValue(pool, face);
  return pool.success ? Number(COMPARISONS[pool.success.comparison](value, pool.success.target)) : value;
}
