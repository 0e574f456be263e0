import * as z from 'zod';
import { amount } from '../../rules/fields.ts';

export const houseRulesSchema = z.strictObject({
  offParadigm: z
    .enum(['dice', 'dice-and-threshold'])
    .describe('Whether a spell from another Paradigm only adds a die, or also raises the result that wounds'),
  doubleAbove: z
    .enum(['declared', 'printed'])
    .describe("Which tier doubles the dice when it is above Magic: the one cast at, or the spell's own"),
  restHeals: amount().describe('How many wounds a rest heals'),
  woundLimit: amount(1).nullable().describe('The number of wounds at which a caster can cast no more'),
});

export type HouseRules = z.infer<typeof houseRulesSchema>;

export const defaults: HouseRules = { offParadigm: 'dice', doubleAbove: 'declared', restHeals: 0, woundLimit: null };
