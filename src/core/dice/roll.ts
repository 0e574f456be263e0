import * as z from 'zod';
import { DICE_LIMITS, diceAskedFor, type Expression, isPool, type Pool, score, type Term } from './expression.ts';
import { diceText } from './notation.ts';

export const diceResult = z.strictObject({
  dice: z.string().min(1).max(DICE_LIMITS.length).describe('The roll, in its normal spelling'),
  faces: z
    .array(z.array(z.int().min(1).max(DICE_LIMITS.sides)).max(DICE_LIMITS.drawn))
    .max(DICE_LIMITS.dice)
    .describe('The faces of each term that has dice, as drawn. For dF, 1, 2 and 3 are -1, 0 and +1'),
  total: z.int(),
  capped: z.literal(true).optional().describe('Explosions were stopped at 1,000 dice'),
});

export type DiceResult = z.infer<typeof diceResult>;

/** A term with its dice, each list in the order drawn. `value` is before the term's sign. */
export interface RolledTerm {
  readonly term: Term;
  readonly faces: readonly number[];
  readonly kept: readonly number[];
  readonly dropped: readonly number[];
  readonly value: number;
}

function settle(pool: Pool, faces: readonly number[]): RolledTerm {
  const direction = pool.keep?.end === 'lowest' ? 1 : -1;
  const ranked = [...faces.entries()].sort(([, a], [, b]) => direction * (a - b));
  const keeps = new Set(ranked.slice(0, pool.keep?.count).map(([index]) => index));
  const kept = faces.filter((_, index) => keeps.has(index));
  const dropped = faces.filter((_, index) => !keeps.has(index));
  return { term: pool, faces, kept, dropped, value: kept.reduce((sum, face) => sum + score(pool, face), 0) };
}

/** What each term comes to, given the faces of the terms that have dice. */
export function rolledTerms(expression: Expression, faces: DiceResult['faces']): RolledTerm[] {
  let pools = 0;
  return expression.map((term) =>
    isPool(term)
      ? settle(term, faces[pools++] ?? [])
      : { term, faces: [], kept: [], dropped: [], value: term.constant },
  );
}

/** Draws the dice from left to right. Every die asked for is drawn; explosions share what is left of the limit. */
export function rollDice(expression: Expression, roll: (sides: number) => number): DiceResult {
  let spare = DICE_LIMITS.drawn - diceAskedFor(expression);
  const faces = expression.filter(isPool).map(({ count, sides, explode }) => {
    const drawn: number[] = [];
    let due = count;
    while (drawn.length < due) {
      drawn.push(roll(sides));
      if (explode && drawn.at(-1) === sides && --spare >= 0) due += 1;
    }
    return drawn;
  });
  const total = rolledTerms(expression, faces).reduce((sum, { term, value }) => sum + term.sign * value, 0);
  return { dice: diceText(expression), faces, total, ...(spare < 0 && { capped: true }) };
}
