import * as z from 'zod';
import { ADD_SPELLS, checkNewSpells, spellsField, tellSpells } from '../../rules/catalogue.ts';
import type { CommandRule } from '../../rules/contract.ts';
import { casterField } from '../../rules/fields.ts';
import { casterName, say } from '../../rules/sentence.ts';
import { actor } from '../../rules/table.ts';
import type { Book } from './book/model.ts';
import { command } from './events.ts';
import type { Spell } from './frame.ts';
import { spellSchema } from './schemas.ts';
import { checkSize } from './sheet.ts';

/** As long as any id that one entry can make. */
const LONGEST_ID = 's_250000_100';

export function addSpellsRule(book: Book, anyBook: boolean): CommandRule {
  const spell = spellSchema(book, anyBook) as z.ZodType<Spell>;
  const namesOf = (spells: readonly Spell[]): string[] => spells.map(({ name }) => name);
  return command({
    ...ADD_SPELLS,
    schema: z.strictObject({ caster: casterField, spells: spellsField(spell) }),
    approval: { asks: ({ caster, spells }) => say`${casterName(caster)} to add ${tellSpells(namesOf(spells))}` },
    check(table, { caster: id, spells }, sender) {
      const caster = actor(table, sender, id);
      checkNewSpells(table, caster, namesOf(spells));
      const { sheet, name } = caster;
      checkSize({ ...sheet, spells: [...sheet.spells, ...spells.map((one) => ({ ...one, id: LONGEST_ID }))] }, name);
      return { caster, spells };
    },
    run(move, { caster: { id, sheet }, spells }) {
      move.tell({ type: 'spells-added', caster: id, names: namesOf(spells) });
      move.set(id, { spells: [...sheet.spells, ...spells.map((one) => ({ ...one, id: move.newId('s') }))] });
    },
  });
}
