import * as z from 'zod';
import type { Move } from '../../rules/contract.ts';
import { amount, gmOnly, namedNumber } from '../../rules/fields.ts';
import { forbid } from '../../rules/refusal.ts';
import type { Sender } from '../../rules/table.ts';
import { bandsSchema } from './house-rules.ts';
import { RESULT_NAMES, resultOf } from './results.ts';

export const SIDES = 6;

export const diceSchema = z.array(amount(1, SIDES)).length(2);

/** A check as an event records it. */
export const checkSchema = z.strictObject({
  seat: z.int().describe('Whose roll it was'),
  dice: diceSchema.optional().describe('Absent if a GM entered the result'),
  ability: z.int(),
  tn: z.int().describe('The target number'),
  bands: bandsSchema.describe('The house rule in force'),
  result: amount(0, 3).describe('0 Botch, 1 Sacrifice, 2 Success, 3 Triumph'),
});

export type Check = z.infer<typeof checkSchema>;

/** A check that is yet to be made. */
export interface Attempt extends Omit<Check, 'dice' | 'result'> {
  readonly entered: number | undefined;
}

export const resultField = gmOnly(namedNumber(RESULT_NAMES))
  .optional()
  .describe('A result that a GM enters in place of the roll: 0 Botch, 1 Sacrifice, 2 Success, 3 Triumph');

export function requireGmToEnter(sender: Sender, result: number | undefined): void {
  if (result !== undefined && sender.role !== 'gm') {
    forbid('gm-only', 'Only a GM can enter a result. Leave it out to roll.');
  }
}

export const sum = (dice: readonly number[]): number => dice.reduce((total, face) => total + face, 0);

export const roll2d6 = (move: Pick<Move, 'roll'>): number[] => [move.roll(SIDES), move.roll(SIDES)];

export const margin = (dice: readonly number[], { ability, tn }: Pick<Check, 'ability' | 'tn'>): number =>
  sum(dice) + ability - tn;

export function makeCheck(move: Pick<Move, 'roll'>, { entered, ...terms }: Attempt): Check {
  if (entered !== undefined) return { ...terms, result: entered };
  const dice = roll2d6(move);
  return { ...terms, dice, result: resultOf(margin(dice, terms), terms.bands) };
}
