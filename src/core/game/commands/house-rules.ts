import * as z from 'zod';
import type { Ruleset } from '../../rules/contract.ts';
import { type GameRule, gameRule, type Rules } from '../contract.ts';
import { notEmpty } from './sheets.ts';

/** A ruleset's house rules, with the two that every game has. */
export function houseRulesOf({ houseRules, commands }: Ruleset): Rules['houseRules'] {
  const approved = Object.keys(commands).filter((type) => commands[type]?.approval);
  return {
    schema: z.strictObject({
      ...houseRules.schema.shape,
      selfService: z
        .array(z.enum(approved))
        .max(approved.length)
        .describe('Commands that players may use without the GM’s approval.'),
      answerWithinHours: z
        .int()
        .min(1)
        .max(168)
        .nullable()
        .describe('After this many hours, a prompt is answered with its default.'),
    }),
    defaults: { ...houseRules.defaults, selfService: [], answerWithinHours: null },
  };
}

export const setHouseRules = (schema: z.ZodObject): GameRule =>
  gameRule({
    summary: 'Change house rules from here on. Those left out stay as they are.',
    who: 'gm',
    schema: z.strictObject({ houseRules: schema.partial() }),
    check(_, { houseRules }) {
      notEmpty('houseRules', houseRules);
      return houseRules;
    },
    run: (move, houseRules) => move.record({ type: 'house-rules-set', houseRules }),
  });
