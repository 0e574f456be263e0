import { LRUCache } from 'lru-cache';
import type { Distribution, RollReport } from '../rules/contract.ts';
import { attempt, Refusal } from '../rules/refusal.ts';
import { storedDice } from './notation.ts';
import { OR_MORE, totalDistribution } from './odds.ts';
import { type DiceResult, type Rolled, rolledPools, rollRepeats } from './roll.ts';

/** Each repeat of a stored roll, worked out again from its faces. */
export function repeatsOf({ dice, faces }: DiceResult): Rolled[] {
  const drawn = faces.flat().values();
  return rollRepeats(storedDice(dice), () => drawn.next().value ?? 1, faces.flat().length).repeats;
}

/** One face of a roll, with what became of it. */
export interface DrawnFace {
  readonly sides: number;
  readonly face: number;
  readonly fudge: boolean;
  readonly fates: readonly ('rerolled' | 'exploded' | 'dropped')[];
}

/** Every face of a roll, in the order drawn. */
export function drawnFaces(result: DiceResult): DrawnFace[] {
  return repeatsOf(result)
    .flatMap(rolledPools)
    .flatMap(({ formula: { sides, fudge = false }, dice }) =>
      dice.flatMap(({ replaced, faces, exploded, kept }) => [
        ...replaced.map((face): DrawnFace => ({ sides, face, fudge, fates: ['rerolled'] })),
        ...faces.map((face, index): DrawnFace => {
          const fates = [index < exploded && ('exploded' as const), !kept && ('dropped' as const)];
          return { sides, face, fudge, fates: fates.filter((fate) => fate !== false) };
        }),
      ]),
    );
}

/** A tally of luck asks for the odds of every roll in a game, so each gets a small part of what one question may cost. */
const REPORT_SHARE = 0.1;

/** By normal spelling, and `false` for a roll that is too large. The size counts outcomes: a few megabytes in all. */
const distributions = new LRUCache<string, Distribution | false>({
  maxSize: 30_000,
  sizeCalculation: (distribution) => 10 + (distribution ? distribution.outcomes.length : 0),
  memoMethod: (dice) => {
    const distribution = attempt(() => totalDistribution(storedDice(dice), REPORT_SHARE));
    return distribution instanceof Refusal ? false : distribution;
  },
});

function outcomes({ dice, total }: DiceResult): ReturnType<RollReport['outcomes']> {
  const of = distributions.memo(dice);
  if (!of) return [];
  const last = of.outcomes.at(-1)?.outcome ?? '';
  return [{ outcome: last.endsWith(OR_MORE) && total >= Number.parseInt(last, 10) ? last : String(total), of }];
}

/** The dice of a plain roll, for luck and the roll's page. It has no outcome if its odds are costly or not exact. */
export const diceReport = (result: DiceResult, seat: number, label: string): RollReport => ({
  seat,
  label,
  dice: drawnFaces(result).map(({ sides, face }) => [sides, face]),
  outcomes: () => outcomes(result),
});
