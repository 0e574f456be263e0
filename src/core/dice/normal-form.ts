import {
  addsDice,
  addUp,
  type Condition,
  DICE_LIMITS,
  diceAskedFor,
  type Expression,
  type Formula,
  keepsLowest,
  keptOf,
  multiply,
  type Pool,
  partsOf,
  type Step,
  type Term,
} from './expression.ts';

/** Which rolls notation 2 allows, and the one form that each of them takes. */

export const DICE_IN_ALL = `a roll has 1 to ${DICE_LIMITS.dice} dice in all`;
export const LARGEST_NUMBER = `a number is at most ${DICE_LIMITS.number}`;
export const SIDES_OF_A_DIE = `a die has 1 to ${DICE_LIMITS.sides} sides`;

/** The first and last of the numbers from 1 to `top` that a condition matches. */
const matched = ({ comparison, n }: Condition, top: number): [from: number, to: number] => [
  comparison === '<=' ? 1 : Math.max(n, 1),
  comparison === '>=' ? top : Math.min(n, top),
];

/** Whether a condition matches some of the numbers from 1 to `top`, but not all. */
export function divides(condition: Condition, top: number): boolean {
  const [from, to] = matched(condition, top);
  return from <= to && (from > 1 || to < top);
}

/** The highest value that a count can meet. Compounding dice have none. */
export const countedUpTo = ({ explode, sides }: Pool): number => (explode?.name === '!!' ? Infinity : sides);

export const explodesOnTop = ({ explode, sides }: Pool): boolean =>
  explode !== undefined && matched(explode.on, sides)[0] === sides;

/** As in `2d6!kh1`, where no added die can beat the one that added it. */
export const explodesInVain = (pool: Pool): boolean =>
  addsDice(pool) && explodesOnTop(pool) && pool.keep?.name === 'kh' && pool.keep.count === 1;

type Flaw = readonly [step: Step, problem: string];

function conditionFlaw(pool: Pool): Flaw | undefined {
  const conditions = [
    ['reroll', pool.reroll?.on, pool.sides],
    ['explode', pool.explode?.on, pool.sides],
    ['success', pool.success, countedUpTo(pool)],
    ['double', pool.double, countedUpTo(pool)],
    ['failure', pool.failure, countedUpTo(pool)],
  ] as const;
  const [step] = conditions.find(([, condition, top]) => condition && !divides(condition, top)) ?? [];
  return step && [step, `a condition must match some faces of a d${pool.sides}, but not all`];
}

function clampFlaw({ min, max, sides, explode }: Pool): Flaw | undefined {
  for (const [step, face] of [['min', min] as const, ['max', max] as const]) {
    if (face === undefined) continue;
    if (explode) return [step, `${step} cannot be used on dice that explode`];
    if (face < 1 || face > sides) return [step, `${step} takes a face, from 1 to ${sides}`];
  }
  return (min ?? 1) > (max ?? sides) ? ['max', 'max must not be below min'] : undefined;
}

function keepFlaw(pool: Pool): Flaw | undefined {
  const { keep, count } = pool;
  if (!keep) return undefined;
  if (explodesInVain(pool)) return ['keep', 'an explosion adds a die of its own, so keeping one die would lose it'];
  if (keep.count >= 1 && keep.count <= count && keptOf(pool, count) >= 1) return undefined;
  return keep.name.startsWith('k')
    ? ['keep', `keep at least 1 die and at most the ${count} rolled`]
    : ['keep', `drop at least 1 die and fewer than the ${count} rolled`];
}

function countFlaw(pool: Pool): Flaw | undefined {
  const [success, double, failure] = [pool.success, pool.double, pool.failure].map(
    (condition) => condition && matched(condition, countedUpTo(pool)),
  );
  if (double && !(success && double[0] >= success[0] && double[1] <= success[1])) {
    return ['double', 'a face that counts twice must also be a success, as in s>=7ds=10'];
  }
  if (failure && !success) return ['failure', 'failures need a count of successes, as in s>=6f=1'];
  const overlap = failure && success && failure[0] <= success[1] && failure[1] >= success[0];
  return overlap ? ['failure', 'no face can be both a success and a failure'] : undefined;
}

/** What is wrong with a pool, and in which of its steps. */
export function poolFlaw(pool: Pool): Flaw | undefined {
  if (pool.count < 1 || pool.count > DICE_LIMITS.dice) return ['count', DICE_IN_ALL];
  if (pool.sides < 1 || pool.sides > DICE_LIMITS.sides) return ['sides', SIDES_OF_A_DIE];
  return conditionFlaw(pool) ?? clampFlaw(pool) ?? keepFlaw(pool) ?? countFlaw(pool);
}

function normalCondition(condition: Condition, top: number): Condition {
  const [from, to] = matched(condition, top);
  return from === to ? { comparison: '=', n: from } : condition;
}

/** With a known number of dice, a drop is a keep, and keeping all is nothing. */
function normalKeep(pool: Pool): Pool['keep'] {
  if (addsDice(pool)) return pool.keep;
  const count = keptOf(pool, pool.count);
  return count === pool.count ? undefined : { name: keepsLowest(pool) ? 'kl' : 'kh', count };
}

/** The normal form of a pool that has no flaw. */
export function normalPool(pool: Pool): Pool {
  const { reroll, explode, sides } = pool;
  const [success, double, failure] = [pool.success, pool.double, pool.failure].map(
    (condition) => condition && normalCondition(condition, countedUpTo(pool)),
  );
  return {
    ...pool,
    reroll: reroll && { ...reroll, on: normalCondition(reroll.on, sides) },
    explode: explode && { ...explode, on: normalCondition(explode.on, sides) },
    keep: normalKeep(pool),
    success,
    double,
    failure,
  };
}

function merged({ sign, of }: Term): readonly Term[] {
  if (of.kind !== 'sum') return [{ sign, of }];
  if (sign > 0) return of.terms;
  const [only, ...others] = of.terms;
  return only && others.length === 0 ? merged({ sign: only.sign > 0 ? -1 : 1, of: only.of }) : [{ sign, of }];
}

/** A sum with its signs merged, in which only a subtracted sum of several terms stays nested. */
export function sumOf(given: readonly Term[]): Formula {
  const terms = given.flatMap(merged);
  return terms.length === 1 && terms[0]?.sign === 1 ? terms[0].of : { kind: 'sum', terms };
}

export const productOf = (a: Formula, b: Formula): Formula => ({
  kind: 'product',
  of: [a, b].flatMap((factor) => (factor.kind === 'product' ? factor.of : factor)),
});

/** No part of a formula can be further from 0 than this. */
function sizeOf(formula: Formula): number {
  if (formula.kind === 'pool') return DICE_LIMITS.drawn * formula.sides;
  if (formula.kind === 'number') return Math.max(formula.n, 1);
  return (formula.kind === 'product' ? multiply : addUp)(partsOf(formula).map(sizeOf));
}

/** The limit that a whole roll passes, if any. */
export function limitPassed(expression: Expression): string | undefined {
  const { text, repeat, sum } = expression;
  const dice = diceAskedFor(expression);
  if (dice < 1 || dice > DICE_LIMITS.dice) return DICE_IN_ALL;
  if (text.length > DICE_LIMITS.length) return `the roll passes ${DICE_LIMITS.length} characters when written in full`;
  if (text.match(/\d+/g)?.some((digits) => Number(digits) > DICE_LIMITS.number)) return LARGEST_NUMBER;
  return repeat * sizeOf(sum) > DICE_LIMITS.size ? 'the roll could come to more than 10^15' : undefined;
}
