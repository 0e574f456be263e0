import type { Distribution, Odds } from '../rules/contract.ts';
import { fraction } from '../rules/fraction.ts';
import { refuse } from '../rules/refusal.ts';
import { DICE_LIMITS, diceAskedFor, type Expression, isPool, type Pool, score } from './expression.ts';
import { diceText, termText } from './notation.ts';
import { bestOf, certain, explosions, negated, plus, plusDie, type Spread, successes } from './spread.ts';

/** What one answer may cost: operations on small big integers (about a tenth of a second's worth), and bytes. */
const BUDGET = { steps: 1_500_000, bytes: 1_000_000 } as const;

/** Ends the name of the last outcome of an exploding roll. */
export const OR_MORE = ' or more';

/** An independent part of the total, with its size known before it is worked out. */
interface Part {
  /** How many totals it spans, and how many of those can happen. */
  readonly length: number;
  readonly filled: number;
  readonly steps: number;
  /** Its rolls are counted out of `sides ** dice`. */
  readonly sides: number;
  readonly dice: number;
  spread(): Spread;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

const cannot = (why: string): never => refuse('odds-too-large', `${why} The roll itself is still allowed.`);

/** A pool's own dice. For one that explodes, these are the dice that end each run, so none shows the highest face. */
function poolPart(pool: Pool): Part {
  const { count, sides, keep } = pool;
  const scores = Array.from({ length: pool.explode ? sides - 1 : sides }, (_, index) => score(pool, index + 1));
  const length = (keep?.count ?? count) * (pool.success ? 1 : scores.length - 1) + 1;
  const unsigned = (): Spread => {
    if (keep) return bestOf(count, keep.count, keep.end === 'highest' ? scores.toReversed() : scores);
    if (pool.success) return successes(count, sum(scores), scores.length - sum(scores));
    return Array.from({ length: count }).reduce<Spread>(
      (all) => plusDie(all, score(pool, 1), scores.length),
      certain(0),
    );
  };
  const steps = keep ? sides * keep.count ** 2 * (length / 8 + 10) : count * length;
  const spread = (): Spread => (pool.sign < 0 ? negated(unsigned()) : unsigned());
  return { length, filled: length, steps, sides, dice: count, spread };
}

/** What each explosion adds. It must add something, or no total would be free of the endless ones. */
function explosionStep(pool: Pool): number {
  const step = pool.sign * score(pool, pool.sides);
  if (step > 0 && pool.sides > 1 && !pool.keep) return step;
  return cannot(
    `Exact odds of exploding dice need a total that rises by chance with each one, unlike ${termText(pool)}.`,
  );
}

/** How many totals to list before "or more": all that need no explosion, and those of the explosions to be expected. */
function totalsListed(expression: Expression, exploding: readonly Pool[], parts: readonly Part[]): number {
  const likely = exploding.map((pool) => explosionStep(pool) * (Math.ceil((2 * pool.count) / (pool.sides - 1)) + 2));
  // Below this, no roll can have met the limit on explosions.
  const uncapped = (DICE_LIMITS.drawn - diceAskedFor(expression)) * Math.min(...exploding.map(explosionStep));
  return Math.min(sum(parts.map((part) => part.length - 1)) + 1 + sum(likely), uncapped);
}

function explosionPart(pool: Pool, listed: number): Part {
  const step = explosionStep(pool);
  const most = Math.floor((listed - 1) / step);
  const spread = (): Spread => explosions(pool.count, pool.sides, step, most);
  return { length: most * step + 1, filled: most + 1, steps: most * 10, sides: pool.sides, dice: most, spread };
}

/** The share of the budget that adding up the parts and reducing each chance would take. */
function cost(parts: readonly Part[], listed: number): number {
  const bits = sum(parts.map((part) => part.dice * Math.log2(part.sides)));
  let [length, steps] = [1, 0];
  for (const part of parts) {
    steps += part.steps + length * part.filled;
    length = Math.min(length + part.length - 1, listed);
  }
  const reducing = length * (bits * 0.6 + 10);
  const bytes = length * (2 * bits * Math.log10(2) + 70);
  return Math.max(((steps + reducing) * (1 + bits / 500)) / BUDGET.steps, bytes / BUDGET.bytes);
}

/** The chance of each total that can happen, lowest first. Refuses what would take more than `share` of the budget. */
export function totalDistribution(expression: Expression, share: number): Distribution {
  const name = diceText(expression);
  const pools = expression.filter(isPool);
  const exploding = pools.filter((pool) => pool.explode);
  const own = pools.map(poolPart);
  const listed = totalsListed(expression, exploding, own);
  const parts = [...own, ...exploding.map((pool) => explosionPart(pool, listed))];
  if (cost(parts, listed) > share) cannot(`${name} is too large for exact odds; try fewer dice or sides.`);

  const constant = certain(sum(expression.map((term) => (isPool(term) ? 0 : term.sign * term.constant))));
  const { min, ways } = parts.reduce((total, part) => {
    const next = plus(total, part.spread());
    return { min: next.min, ways: next.ways.slice(0, listed) };
  }, constant);
  const rolls = parts.reduce((product, part) => product * BigInt(part.sides) ** BigInt(part.dice), 1n);
  const counts = [
    ...ways.map((count, index) => ({ outcome: String(min + index), count })),
    { outcome: `${min + listed}${OR_MORE}`, count: ways.reduce((rest, count) => rest - count, rolls) },
  ];
  const possible = counts.filter(({ count }) => count > 0n);
  return { name, outcomes: possible.map(({ outcome, count }) => ({ outcome, chance: fraction(count, rolls) })) };
}

/** The exact odds of a roll's total. Exploding dice end in one "N or more". Refuses a roll that is too large. */
export const diceOdds = (expression: Expression): Odds => ({
  cost: [],
  distributions: [totalDistribution(expression, 1)],
});
