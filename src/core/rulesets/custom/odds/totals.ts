import { addUp, type Expression, type Pool } from '../../../dice/expression.ts';
import { checkPool, drawsBelow, isEndless, noOdds, poolRange, poolSpread } from '../../../dice/pool-odds.ts';
import {
  certain,
  entriesOf,
  gathered,
  listedWays,
  mapped,
  type Spend,
  type Spread,
  summed,
} from '../../../dice/spread.ts';
import type { Addend } from '../plain-dice.ts';

/** The odds of one roll's total. A cap is what makes those of exploding dice exact: all from it up is one outcome. */

export const addendsOf = ({ sum }: Expression): readonly Addend[] =>
  (sum.kind === 'sum' ? sum.terms : [{ sign: 1, of: sum }]) as Addend[];

function lowestOf({ sign, of }: Addend): number {
  if (of.kind === 'number') return sign * of.n;
  return sign > 0 ? poolRange(of)[0] : -poolRange(of)[1];
}

/** How far above its lowest any one term must come to take the whole roll to its cap. */
export const headroom = (roll: Expression, cap: number): number => cap - addUp(addendsOf(roll).map(lowestOf));

export interface Totals {
  readonly spread: Spread;
  /** The most rerolls and explosions that can be drawn while they still matter. */
  readonly draws: number;
}

export function totalsOf(roll: Expression, cap: number, spend: Spend): Totals {
  const addends = addendsOf(roll);
  const pools = addends.flatMap(({ of }) => (of.kind === 'pool' ? of : []));
  pools.forEach(checkPool);
  if (addends.some(({ sign, of }) => sign < 0 && of.kind === 'pool' && isEndless(of))) {
    noOdds(`${roll.text} takes away dice that explode, so it has no lowest total and no exact odds.`);
  }
  const room = headroom(roll, cap);
  if (room <= 0) return { spread: certain(cap), draws: 0 };
  const limitOf = (pool: Pool): number => (isEndless(pool) ? poolRange(pool)[0] + room : Infinity);
  const parts = addends.map(({ sign, of }) => {
    const spread = of.kind === 'pool' ? poolSpread(of, spend, limitOf(of)) : certain(of.n);
    return sign > 0 ? spread : mapped(spread, (total) => -total, spend);
  });
  const below = summed(parts, spend, cap);
  return {
    spread: gathered([...entriesOf(below), [cap, below.rolls - listedWays(below)]], below.rolls),
    draws: addUp(pools.map((pool) => drawsBelow(pool, limitOf(pool)))),
  };
}
