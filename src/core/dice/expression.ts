/** What a roll is made of. Both notations are read into this, and one evaluator rolls it. */

/** Part of the format: a roll that these allowed must replay for ever. */
export const DICE_LIMITS = {
  /** Characters of notation, as typed and in its normal spelling. */
  length: 200,
  /** Dice asked for, over all pools and repeats. */
  dice: 200,
  sides: 1000,
  /** Dice drawn, rerolls and explosions included. */
  drawn: 1000,
  number: 1_000_000,
  /** What a roll could come to at the very most. Keeps every step of its arithmetic a safe integer. */
  size: 1e15,
} as const;

export type Sign = 1 | -1;
export type Comparison = '=' | '>=' | '<=';

export interface Condition {
  readonly comparison: Comparison;
  readonly n: number;
}

/** Like dice rolled together. Its steps apply in the order listed, and go by their names in the normal spelling. */
export interface Pool {
  readonly kind: 'pool';
  readonly count: number;
  readonly sides: number;
  /** Three sides, worth -1, 0 and +1. */
  readonly fudge?: true;
  /** Replaces a matching face once (`ro`), or until it does not match (`rr`). */
  readonly reroll?: { readonly name: 'ro' | 'rr'; readonly on: Condition };
  /** A match adds a die that can explode too (`x`) or cannot (`xo`), or adds a face to the same die (`!!`). */
  readonly explode?: { readonly name: 'x' | 'xo' | '!!'; readonly on: Condition };
  readonly min?: number;
  readonly max?: number;
  /** Keeps or drops the highest or lowest dice. */
  readonly keep?: { readonly name: 'kh' | 'kl' | 'dh' | 'dl'; readonly count: number };
  /** With this, a kept die is worth 1 if it matches, 1 more for `double` and 1 less for `failure`. */
  readonly success?: Condition;
  readonly double?: Condition;
  readonly failure?: Condition;
}

export type Step = Exclude<keyof Pool, 'kind' | 'fudge'>;

export interface Term {
  readonly sign: Sign;
  readonly of: Formula;
}

export type Formula =
  | Pool
  | { readonly kind: 'number'; readonly n: number }
  | { readonly kind: 'sum'; readonly terms: readonly Term[] }
  | { readonly kind: 'product'; readonly of: readonly Formula[] }
  | { readonly kind: 'quotient'; readonly rounding: Rounding; readonly of: Formula; readonly by: number }
  | { readonly kind: 'call'; readonly name: keyof typeof CALLS; readonly of: readonly Formula[] };

export interface Expression {
  /** As events store it. */
  readonly text: string;
  readonly repeat: number;
  readonly sum: Formula;
  /** With this, each repeat is worth 1 if its sum matches, else 0. */
  readonly test?: Condition;
}

/** `round` takes halves upward. */
export const ROUNDINGS = {
  floor: (value: number, by: number): number => Math.floor(value / by),
  ceil: (value: number, by: number): number => Math.ceil(value / by),
  round: (value: number, by: number): number => Math.floor((2 * value + by) / (2 * by)),
} as const;

export type Rounding = keyof typeof ROUNDINGS;

export const CALLS: Readonly<Record<'abs' | 'min' | 'max', (...values: number[]) => number>> = {
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
};

export const addUp = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
export const multiply = (numbers: readonly number[]): number => numbers.reduce((a, b) => a * b, 1);

/** What a formula is worked out from, left to right. */
export function partsOf(formula: Formula): readonly Formula[] {
  if (formula.kind === 'pool' || formula.kind === 'number') return [];
  return formula.kind === 'sum' ? formula.terms.map(({ of }) => of) : [formula.of].flat();
}

export const poolsOf = (formula: Formula): Pool[] =>
  formula.kind === 'pool' ? [formula] : partsOf(formula).flatMap(poolsOf);

/** How many dice are drawn before any is rerolled or explodes. */
export const diceAskedFor = ({ repeat, sum }: Pick<Expression, 'repeat' | 'sum'>): number =>
  repeat * addUp(poolsOf(sum).map(({ count }) => count));

export function matches(condition: Condition | undefined, value: number): boolean {
  if (!condition) return false;
  const { comparison, n } = condition;
  return comparison === '=' ? value === n : comparison === '>=' ? value >= n : value <= n;
}

/** Whether the pool can end with more dice than it asked for. */
export const addsDice = ({ explode }: Pool): boolean => explode !== undefined && explode.name !== '!!';

/** How many of `dice` the pool keeps. */
export function keptOf({ keep }: Pool, dice: number): number {
  if (!keep) return dice;
  return keep.name === 'kh' || keep.name === 'kl' ? keep.count : dice - keep.count;
}

export const keepsLowest = ({ keep }: Pool): boolean => keep?.name === 'kl' || keep?.name === 'dh';

/** The value of a die whose faces come to `shown`. */
export const dieValue = ({ fudge, min = -Infinity, max = Infinity }: Pool, shown: number): number =>
  fudge ? shown - 2 : Math.min(Math.max(shown, min), max);

/** What a kept die of this value adds to its pool. */
export function score({ success, double, failure }: Pool, value: number): number {
  if (!success) return value;
  return Number(matches(success, value)) + Number(matches(double, value)) - Number(matches(failure, value));
}

/** The most dice that a roll can draw. */
export function mostDrawn(expression: Expression): number {
  const drawsOf = ({ count, reroll, explode }: Pool): number => {
    const endless = reroll?.name === 'rr' || (explode && explode.name !== 'xo');
    return endless ? Infinity : count * (1 + Number(reroll !== undefined) + Number(explode !== undefined));
  };
  return Math.min(expression.repeat * addUp(poolsOf(expression.sum).map(drawsOf)), DICE_LIMITS.drawn);
}
