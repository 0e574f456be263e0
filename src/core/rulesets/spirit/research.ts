import * as z from 'zod';
import { roomInCatalogue } from '../../rules/catalogue.ts';
import { casterField, prose } from '../../rules/fields.ts';
import { refuse } from '../../rules/refusal.ts';
import { casterName, say } from '../../rules/sentence.ts';
import { actor } from '../../rules/table.ts';
import { command } from './kit.ts';
import { requirePoints, spellDetail, spellFields } from './spell.ts';

export const research = command({
  summary: "Build a new spell. Outside downtime it needs the GM's approval.",
  who: 'owner',
  schema: z.strictObject({
    caster: casterField,
    spell: z.strictObject({ ...spellFields, description: prose.optional() }),
  }),
  approval: {
    needed: (table) => table.scene.kind !== 'downtime',
    asks: ({ caster, spell }) => say`${casterName(caster)} to research ${spell.name} (${spellDetail(spell)})`,
  },
  check(table, { caster: id, spell }, sender) {
    const caster = actor(table, sender, id);
    requirePoints(spell, 'spell');
    if (caster.sheet.spells.some((known) => known.name === spell.name)) {
      refuse('name-taken', `${caster.name} already has a spell named ${spell.name}.`);
    }
    roomInCatalogue(table, 'spells');
    return { caster, spell };
  },
  run(move, { caster, spell }) {
    const id = move.newId('s');
    const { description: _, ...attributes } = spell;
    move.tell({ type: 'researched', caster: caster.id, spell: { id, ...spell } });
    move.set(caster.id, { spells: [...move.sheet(caster.id).spells, { id, ...attributes }] });
  },
});
