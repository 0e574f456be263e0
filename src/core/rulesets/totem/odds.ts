import type { Distribution } from '../../rules/contract.ts';
import { fraction } from '../../rules/fraction.ts';
import { exhaustedScore, FACES, mishapOn, mishapScore, type Score, soulResult, sumScore } from './dice.ts';
import type { Pairs } from './house-rules.ts';

/**
 * The chance of each total over all the ways that `dice` Spell Dice can fall. It goes a face at a time, choosing
 * how many of the dice left show it, so 20 dice take thousands of steps and not 6^20. That count is a safe integer.
 */
function chancesOf(name: string, dice: number, score: Score): Distribution {
  const nothing = (): Map<number, number>[] => Array.from({ length: dice + 1 }, () => new Map());
  // ways[left] maps a total so far to the ways of reaching it with `left` dice still to place.
  let ways = nothing();
  ways[dice]?.set(0, 1);
  for (const face of FACES) {
    const next = nothing();
    for (const [left, totals] of ways.entries()) {
      for (let count = 0, choices = 1; count <= left; choices = (choices * (left - count)) / ++count) {
        const into = next[left - count] as Map<number, number>;
        const gain = score(face, count);
        for (const [total, found] of totals) into.set(total + gain, (into.get(total + gain) ?? 0) + found * choices);
      }
    }
    ways = next;
  }
  const outcomes = [...(ways[0] ?? [])]
    .sort(([a], [b]) => a - b)
    .map(([total, found]) => ({ outcome: String(total), chance: fraction(found, 6n ** BigInt(dice)) }));
  return { name, outcomes };
}

function chancesOfD6(name: string, read: (face: number) => string): Distribution {
  const results = FACES.map(read);
  const outcomes = [...new Set(results)].map((outcome) => ({
    outcome,
    chance: fraction(results.filter((result) => result === outcome).length, 6),
  }));
  return { name, outcomes };
}

export const mishapOdds = (dice: number, pairs: Pairs): Distribution =>
  chancesOf('Mishaps', dice, mishapScore(dice, pairs));

export const exhaustedOdds = (dice: number): Distribution => chancesOf('Dice exhausted', dice, exhaustedScore);

export const sumOdds = (dice: number): Distribution => chancesOf('Sum', dice, sumScore);

export const soulOdds: Distribution = chancesOfD6('Soul', soulResult);

export const tableOdds: Distribution = chancesOfD6('Mishap table', mishapOn);
