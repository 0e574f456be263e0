import * as z from 'zod';
import { edition } from '../rules/editions.ts';
import { attempt, invalid, Refusal } from '../rules/refusal.ts';
import { DICE_LIMITS, type Expression } from './expression.ts';
import { readNotation1 } from './notation-1.ts';
import { readNotation2 } from './notation-2.ts';

/** A command's dice. By its mark, `prepare` puts what was typed into the normal spelling. */
export const diceField: z.ZodString = z
  .string()
  .min(1, 'must not be empty')
  .max(DICE_LIMITS.length, `must be at most ${DICE_LIMITS.length} characters`)
  .meta({
    description: 'Dice such as 2d6+3, 2d20kh1+5, 4d6kh3, 3d6!, 5d10>=7, 3d6<=12, 6#4d6kh3 or 4dF',
    'x-text': 'line',
    'x-dice': true,
  });

/** Reads the dice of a command that is being decided at this table, or refuses them. */
export const commandDice = (table: { readonly v: number }, text: string): Expression =>
  edition(table).diceNotation2 ? readNotation2(text) : readNotation1(text);

/**
 * Reads the dice of an event, an open call or a seal, whichever edition stored them. Text that both notations accept
 * has the same meaning and the same spelling in both.
 */
export function storedDice(text: string): Expression {
  const expression = attempt(() => readNotation2(text));
  return expression instanceof Refusal ? readNotation1(text) : expression;
}

/** Refuses dice that do not come to one amount. `what` names the amount, such as "harm". */
export function oneAmount(expression: Expression, what: string): Expression {
  const { repeat, test } = expression;
  if (repeat > 1) invalid('dice', `${what} is one amount, and a repeat makes ${repeat}; leave out ${repeat}#`);
  if (test) invalid('dice', `${what} is an amount, and a test only passes or fails; leave out the comparison`);
  return expression;
}
