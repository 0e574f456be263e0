import * as z from 'zod';
import { edition } from '../../rules/editions.ts';
import { amount, casterField, castersField } from '../../rules/fields.ts';
import { casterName, counted, listOf, say } from '../../rules/sentence.ts';
import { actor, actors, requireCalm } from '../../rules/table.ts';
import { command } from './events.ts';
import type { Sheet } from './sheet.ts';
import { afterTurn } from './turns.ts';

const healed = (sheet: Sheet, wounds: number): Sheet => ({ ...sheet, wounds: Math.max(0, sheet.wounds - wounds) });

export const recover = command({
  summary: "Heal some of a caster's wounds.",
  who: 'owner',
  schema: z.strictObject({ caster: casterField, wounds: amount(1).describe('How many wounds to heal') }),
  approval: { asks: ({ caster, wounds }) => say`${casterName(caster)} to recover from ${counted(wounds, 'wound')}` },
  check: (table, { caster, wounds }, sender) => ({ caster: actor(table, sender, caster).id, wounds }),
  run(move, { caster, wounds }) {
    move.tell({ type: 'recovered', caster, wounds });
    move.set(caster, healed(move.sheet(caster), wounds));
  },
});

export const rest = command({
  summary: 'Rest between encounters, and heal as many wounds as the house rules give.',
  who: 'owner',
  schema: z.strictObject({
    casters: castersField.optional().describe('Who rests. By default all of yours, or everyone for a GM'),
  }),
  approval: { asks: ({ casters }) => (casters ? say`a rest for ${listOf(casters.map(casterName))}` : say`a rest`) },
  check(table, { casters }, sender) {
    const resting = actors(table, sender, casters);
    if (edition(table).noRestInEncounters) requireCalm(table);
    return resting;
  },
  run(move, casters) {
    const heals = move.table.houseRules.restHeals;
    for (const { id, sheet } of casters) {
      move.tell({ type: 'rested', caster: id, heals });
      move.set(id, healed(afterTurn(sheet, move.table.scene), heals));
    }
  },
});
