import * as z from 'zod';
import type { CommandRule } from '../../rules/contract.ts';
import { edition } from '../../rules/editions.ts';
import { amount, casterField, castersField } from '../../rules/fields.ts';
import { casterName, listOf, say } from '../../rules/sentence.ts';
import { actor, actors, requireCalm } from '../../rules/table.ts';
import { lengthField } from './events.ts';
import { command, type TotemMove } from './kit.ts';
import { checkCanHeal } from './sheet.ts';

export const rest: CommandRule = command({
  summary: 'Rest to ready Spell Dice. A full day also lifts the healing lock and the shunning of spirits.',
  who: 'owner',
  schema: z.strictObject({
    casters: castersField.optional().describe('By default all that you play, or everyone for a GM.'),
    length: lengthField,
  }),
  approval: {
    asks: ({ casters, length }) =>
      say`a ${length === 'day' ? 'full day' : 'night'} of rest${casters ? say` for ${listOf(casters.map(casterName))}` : ''}`,
  },
  check(table, { casters, length }, sender) {
    const resting = actors(table, sender, casters).map(({ id }) => id);
    if (edition(table).noRestInEncounters) requireCalm(table);
    return { casters: resting, length };
  },
  run(move, { casters, length }) {
    move.tell({ type: 'rested', casters, length });
    const diceReturn = length === 'day' || move.table.houseRules.diceReturn === 'night';
    for (const caster of casters) {
      move.set(caster, {
        ...(diceReturn && { exhausted: 0 }),
        ...(length === 'day' && { healingLocked: false, shunned: false }),
        conditions: [],
      });
    }
  },
});

export const recover: CommandRule = command({
  summary: 'Heal HP, up to the maximum. Refused after a cast, until a full day of rest.',
  who: 'owner',
  schema: z.strictObject({ caster: casterField, hp: amount(1).describe('How much to heal.') }),
  approval: { asks: ({ caster, hp }) => say`${hp} HP of healing for ${casterName(caster)}` },
  check(table, asked, sender) {
    checkCanHeal(actor(table, sender, asked.caster));
    return asked;
  },
  run(move, { caster, hp }) {
    const sheet = move.sheet(caster);
    move.tell({ type: 'recovered', caster, hp });
    move.set(caster, { hp: Math.min(sheet.hpMax, sheet.hp + hp) });
  },
});

/** A new round takes one off every Condition, as does the start of an encounter. Any other new scene outlasts them. */
export function countDownConditions(move: TotemMove): void {
  const { scene, casters } = move.table;
  const outlasted = scene.round === 1 && scene.kind !== 'encounter';
  for (const { id, sheet } of casters) {
    const conditions = sheet.conditions.map((condition) => ({ ...condition, rounds: condition.rounds - 1 }));
    move.set(id, { conditions: outlasted ? [] : conditions.filter(({ rounds }) => rounds > 0) });
  }
}
