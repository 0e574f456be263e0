import * as z from 'zod';
import { line, seatField } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';

export const pairsField = z.enum(['disjoint', 'per-face']);
export type Pairs = z.infer<typeof pairsField>;

export const houseRulesSchema = z.strictObject({
  pairs: pairsField.describe('disjoint: four of a kind is two mishaps. per-face: a repeated face is one mishap.'),
  diceReturn: z.enum(['night', 'day']).describe('The shortest rest that readies exhausted Spell Dice.'),
  soulsNeedDie: z.boolean().describe('Whether casting a soul needs a ready Spell Die. The die is never spent.'),
  armorStopsSacrifice: z.boolean().describe("Whether Armor is taken off a soul's sacrifice."),
  voters: z
    .array(seatField)
    .min(1)
    .max(LIMITS.seats)
    .nullable()
    .describe('The seats that vote on Facts. With null, every GM and player does.'),
  mutations: z
    .array(line())
    .min(1)
    .max(100)
    .nullable()
    .describe('The table that mishap 5 rolls on. With null, the GM describes each Mutation.'),
});

export type HouseRules = z.infer<typeof houseRulesSchema>;

export const defaultHouseRules: HouseRules = {
  pairs: 'disjoint',
  diceReturn: 'night',
  soulsNeedDie: true,
  armorStopsSacrifice: false,
  voters: null,
  mutations: null,
};
