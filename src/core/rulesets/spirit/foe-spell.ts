import * as z from 'zod';
import { amount, line, targetsField } from '../../rules/fields.ts';
import { targetOf } from '../../rules/table.ts';
import { reach } from './abjuration.ts';
import { command } from './kit.ts';
import { harmlessField } from './spell.ts';

/** Foes have no sheets, so their spells are neither bound nor evoked: they arrive with the Might that the GM gives. */
export const foeSpell = command({
  summary: 'Send a spell from a foe or a trap, which its targets may abjure.',
  who: 'gm',
  since: 2,
  schema: z.strictObject({
    name: line().describe('What the spell is called'),
    might: amount().describe('Its damage, and the TN to abjure it'),
    targets: targetsField.describe('Casters and foes'),
    harmless: harmlessField,
  }),
  check: (table, { name, might, targets, harmless }) => ({
    incoming: { spell: name, might, harmless: harmless || undefined },
    targets: [...new Set(targets)].map((id) => targetOf(table, id).id),
  }),
  run(move, { incoming, targets }) {
    move.tell({ type: 'foe-cast', spell: incoming.spell, might: incoming.might, targets });
    for (const target of targets) reach(move, target, incoming);
  },
});
