import type { Distribution, Odds } from '../rules/contract.ts';
import { fraction } from '../rules/fraction.ts';
import {
  addUp,
  CALLS,
  type Condition,
  DICE_LIMITS,
  diceAskedFor,
  type Expression,
  type Formula,
  multiply,
  partsOf,
  poolsOf,
  ROUNDINGS,
} from './expression.ts';
import { checkPool, drawsBelow, isEndless, noOdds, poolRange, poolSpread } from './pool-odds.ts';
import {
  certain,
  entriesOf,
  gathered,
  higher,
  joined,
  listedWays,
  mapped,
  repeated,
  type Spend,
  type Spread,
  summed,
} from './spread.ts';

/** What one answer may cost: operations on small big integers (about a tenth of a second's worth), and bytes. */
const BUDGET = { steps: 1_500_000, bytes: 1_000_000 } as const;

/** Ends the name of the last outcome of an exploding roll. */
export const OR_MORE = ' or more';

type Range = readonly [lowest: number, highest: number];

const spanning = (values: readonly number[]): Range => [Math.min(...values), Math.max(...values)];

/** No total is outside this, except that endless explosions go higher than is likely. */
function rangeOf(formula: Formula): Range {
  const ranges = partsOf(formula).map(rangeOf);
  const ends = (of: readonly Range[], join: (values: number[]) => number): Range => [
    join(of.map(([lowest]) => lowest)),
    join(of.map(([, highest]) => highest)),
  ];
  switch (formula.kind) {
    case 'pool':
      return poolRange(formula);
    case 'number':
      return [formula.n, formula.n];
    case 'sum': {
      const signed = formula.terms.map(({ sign }, index) =>
        spanning((ranges[index] as Range).map((end) => sign * end)),
      );
      return ends(signed, addUp);
    }
    case 'product':
      return ranges.reduce((a, b) => spanning(a.flatMap((x) => b.map((y) => x * y))));
    case 'quotient':
      return ends(ranges, ([value]) => ROUNDINGS[formula.rounding](value as number, formula.by));
    case 'call':
      if (formula.name === 'abs') return [0, Math.max(...ranges.flat().map(Math.abs))];
      return ends(ranges, (values) => CALLS[formula.name](...values));
  }
}

/**
 * Each part of a formula, with a value from which it alone takes the whole to `limit`, whatever the other parts roll.
 * Only what is below that need be worked out, which is how endless explosions get exact odds. A part that cannot decide
 * the whole like this has no limit.
 */
function partsBelow(formula: Formula, limit: number): (readonly [Formula, limit: number])[] {
  const parts = partsOf(formula);
  if (limit === Infinity) return parts.map((part) => [part, limit]);
  const lowest = parts.map((part) => rangeOf(part)[0]);
  const [whole] = rangeOf(formula);
  const limitOf = (index: number): number => {
    if (formula.kind === 'quotient') return limit * formula.by;
    if (formula.kind === 'call' && formula.name === 'max') return limit;
    if (formula.kind === 'sum' && formula.terms[index]?.sign === 1) return limit - whole + (lowest[index] as number);
    const others = lowest.toSpliced(index, 1);
    const multiplied = formula.kind === 'product' && others.every((value) => value >= 1);
    return multiplied ? Math.max(1, Math.ceil(limit / multiply(others))) : Infinity;
  };
  return parts.map((part, index) => [part, limitOf(index)]);
}

/** The most rerolls and explosions that one repeat can draw while its sum is below a limit. */
const drawsOf = (formula: Formula, limit: number): number =>
  formula.kind === 'pool'
    ? drawsBelow(formula, limit)
    : addUp(partsBelow(formula, limit).map(([part, own]) => drawsOf(part, own)));

function spreadOf(formula: Formula, spend: Spend, limit: number): Spread {
  const parts = partsBelow(formula, limit).map(([part, own]) => spreadOf(part, spend, own));
  const first = parts[0] as Spread;
  const negated = (spread: Spread): Spread => mapped(spread, (total) => -total, spend);
  const highest = (spreads: readonly Spread[]): Spread => spreads.reduce((a, b) => higher(a, b, spend));
  const cut = (spread: Spread, change = (total: number): number => total): Spread =>
    mapped(spread, change, spend, limit);
  switch (formula.kind) {
    case 'pool':
      return poolSpread(formula, spend, limit);
    case 'number':
      return cut(certain(formula.n));
    case 'sum': {
      const signed = parts.map((part, index) => (formula.terms[index]?.sign === 1 ? part : negated(part)));
      return summed(signed, spend, limit);
    }
    case 'product':
      return cut(parts.reduce((a, b) => joined(a, b, (x, y) => x * y, spend)));
    case 'quotient':
      return cut(first, (total) => ROUNDINGS[formula.rounding](total, formula.by));
    case 'call':
      if (formula.name === 'abs') return cut(first, Math.abs);
      return cut(formula.name === 'max' ? highest(parts) : negated(highest(parts.map(negated))));
  }
}

const tooLarge = ({ text }: Expression): never =>
  noOdds(`${text} is too large for exact odds; try fewer dice or sides.`);

/** Whether a roll that meets the limit on dice is sure to have a sum of at least `limit` in some repeat. */
function outlastsTheDice(expression: Expression, limit: number): boolean {
  const draws = expression.repeat * drawsOf(expression.sum, limit);
  if (draws === Infinity) {
    noOdds(`Exact odds of exploding dice need a total that rises by chance with each one, unlike ${expression.text}.`);
  }
  return draws <= DICE_LIMITS.drawn - diceAskedFor(expression);
}

function testSpread(expression: Expression, { comparison, n }: Condition, spend: Spend): Spread {
  const { repeat, sum, text } = expression;
  const limit = comparison === '>=' ? n : n + 1;
  if (!outlastsTheDice(expression, limit)) tooLarge(expression);
  if (repeat > 1 && poolsOf(sum).some(isEndless) && drawsOf(sum, limit) > 0) {
    noOdds(`The repeats of ${text} share one limit on explosions, so only one test by itself has exact odds.`);
  }
  const sums = spreadOf(sum, spend, limit);
  const under = listedWays(sums);
  const passes = comparison === '>=' ? sums.rolls - under : under;
  const once = gathered([[0, sums.rolls - passes] as const, [1, passes] as const], sums.rolls);
  return repeated(once, repeat, spend, Infinity);
}

/** Where the totals of a roll end in "or more": past those that are likely, unless the limit on dice is nearer. */
function lastListed(expression: Expression): number {
  const { repeat, sum } = expression;
  const [lowest, highest] = rangeOf(sum);
  for (let span = repeat * (highest - lowest); span >= 0; span = Math.ceil(span / 2) - 1) {
    if (outlastsTheDice(expression, lowest + span + 1)) return repeat * lowest + span;
  }
  return tooLarge(expression);
}

const bitsOf = (rolls: bigint): number => rolls.toString(16).length * 4;

/** The chance of each total that can happen, lowest first. It stops, and refuses, at `share` of the budget. */
export function totalDistribution(expression: Expression, share: number): Distribution {
  const { text, repeat, sum, test } = expression;
  let left = share * BUDGET.steps;
  let size = { rolls: 1n, bits: 0 };
  const spend: Spend = (steps, rolls) => {
    if (rolls !== size.rolls) size = { rolls, bits: bitsOf(rolls) };
    left -= steps * (1 + size.bits / 500);
    if (left < 0) tooLarge(expression);
  };

  const pools = poolsOf(sum);
  for (const pool of pools) checkPool(pool);
  const limit = !test && pools.some(isEndless) ? lastListed(expression) + 1 : Infinity;
  const spread = test
    ? testSpread(expression, test, spend)
    : repeated(spreadOf(sum, spend, limit - (repeat - 1) * rangeOf(sum)[0]), repeat, spend, limit);

  const { totals, rolls } = spread;
  const bits = bitsOf(rolls);
  if (totals.length * (2 * bits * Math.log10(2) + 70) > share * BUDGET.bytes) tooLarge(expression);
  // Reducing each chance to its lowest terms.
  spend(totals.length * (bits * 0.6 + 10), rolls);
  const counts = [...entriesOf(spread), [`${limit}${OR_MORE}`, rolls - listedWays(spread)] as const];
  const outcomes = counts
    .filter(([, ways]) => ways > 0n)
    .map(([total, ways]) => ({ outcome: String(total), chance: fraction(ways, rolls) }));
  return { name: text, outcomes };
}

/** The exact odds of a roll's total. Exploding dice end in one "N or more". Refuses a roll that is too large. */
export const diceOdds = (expression: Expression): Odds => ({
  cost: [],
  distributions: [totalDistribution(expression, 1)],
});
