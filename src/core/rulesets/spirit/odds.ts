import type { Distribution } from '../../rules/contract.ts';
import { fraction } from '../../rules/fraction.ts';
import { type Attempt, margin, SIDES } from './check.ts';
import { RESULTS, resultName, resultOf } from './results.ts';

const FACES = Array.from({ length: SIDES }, (_, index) => index + 1);
const THROWS = FACES.flatMap((first) => FACES.map((second) => [first, second]));

const chanceOf = (value: number, values: readonly number[]): Distribution['outcomes'][number]['chance'] =>
  fraction(values.filter((each) => each === value).length, values.length);

/** All four results, from Botch to Triumph, even those that cannot happen. */
export function checkOdds(name: string, attempt: Attempt): Distribution {
  const results = THROWS.map((dice) => attempt.entered ?? resultOf(margin(dice, attempt), attempt.bands));
  return {
    name,
    outcomes: RESULTS.map((result) => ({ outcome: resultName(result), chance: chanceOf(result, results) })),
  };
}

/** The amounts that 2d6 can lead to, least first. */
export function amountOdds(name: string, amountOf: (dice: readonly number[]) => number): Distribution {
  const amounts = THROWS.map(amountOf);
  const possible = [...new Set(amounts)].sort((a, b) => a - b);
  return { name, outcomes: possible.map((amount) => ({ outcome: String(amount), chance: chanceOf(amount, amounts) })) };
}
