import * as z from 'zod';
import { parseDice } from '../dice/notation.ts';
import { type DiceResult, rollDice } from '../dice/roll.ts';
import { toHex } from '../proof/bytes.ts';
import { cup, drawDie, recordedCup } from '../proof/dice.ts';
import { drawnDice, hex } from '../proof/entry.ts';

/** All that a secret roll's entry leaves out, and a `reveal` shows. */
export const openedRoll = z.object({
  salt: hex(32),
  command: z.looseObject({
    type: z.literal('secret-roll'),
    dice: z.string(),
    label: z.string().optional(),
    blind: z.boolean().optional(),
    note: z.string().optional(),
  }),
  proof: hex(48),
  dice: drawnDice,
  total: z.int(),
});

export type OpenedRoll = z.infer<typeof openedRoll>;

/** Rolls a secret command from its proof. */
export function openRoll(command: OpenedRoll['command'], salt: Uint8Array, proof: Uint8Array): OpenedRoll {
  const dice = cup((index, sides) => drawDie(proof, index, sides).face);
  const { total } = rollDice(parseDice(command.dice), dice.roll);
  return { salt: toHex(salt), command, proof: toHex(proof), dice: dice.drawn, total };
}

export const resultOf = (opened: OpenedRoll): DiceResult =>
  rollDice(parseDice(opened.command.dice), recordedCup(opened.dice).roll);
