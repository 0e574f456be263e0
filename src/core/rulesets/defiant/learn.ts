import * as z from 'zod';
import { roomInCatalogue } from '../../rules/catalogue.ts';
import { casterField, gmOnly, newName, reference } from '../../rules/fields.ts';
import { advice, forbid, refuse } from '../../rules/refusal.ts';
import { casterName, say } from '../../rules/sentence.ts';
import { actor, type Caster, ownCaster } from '../../rules/table.ts';
import { command, spellLine, spellText } from './events.ts';
import { knownSpell, type Sheet, type Spell } from './sheet.ts';

function checkNameIsFree(caster: Caster<Sheet>, name: string): void {
  if (caster.sheet.spells.some((spell) => spell.name === name)) {
    refuse('name-taken', `${caster.name} already knows a spell named ${name}.`);
  }
}

function checkCanLearn({ name, sheet }: Caster<Sheet>, spell: Omit<Spell, 'id'>): void {
  if (spell.paradigm !== sheet.paradigm) {
    refuse('wrong-paradigm', `${name} can only learn ${sheet.paradigm} spells; ${spell.name} is ${spell.paradigm}.`);
  }
  if (spell.tier > sheet.magic) {
    refuse('magic-too-low', `${name} has ${sheet.magic} Magic; learning ${spell.name} needs ${spell.tier}.`);
  }
}

export const learn = command({
  summary: "Learn a spell of the caster's Paradigm, of a tier up to their Magic.",
  who: 'owner',
  schema: z.strictObject({
    caster: casterField,
    spell: spellText,
    grant: gmOnly(z.boolean())
      .optional()
      .describe('A GM may teach it whatever its Paradigm and tier. Shown as an override'),
  }),
  approval: { asks: ({ caster, spell }) => say`${casterName(caster)} to learn ${spellLine(spell)}` },
  check(table, { caster: id, spell, grant }, sender) {
    const caster = actor(table, sender, id);
    if (grant && sender.role !== 'gm')
      forbid('gm-only', advice`Only a GM can grant a spell. Leave out ${{ field: 'grant' }} to ask for it.`);
    checkNameIsFree(caster, spell.name);
    if (!grant) checkCanLearn(caster, spell);
    roomInCatalogue(table, 'spells');
    return { caster: id, spell, grant };
  },
  run(move, { caster, spell, grant }) {
    const id = move.newId('s');
    const { name, tier, paradigm } = spell;
    move.tell({ type: 'learned', caster, spell: id, ...spell, ...(grant && { granted: true }) });
    move.set(caster, { spells: [...move.sheet(caster).spells, { id, name, tier, paradigm }] });
  },
});

export const renameSpell = command({
  summary: 'Give a known spell a name that fits the character.',
  who: 'owner',
  schema: z.strictObject({
    caster: casterField,
    spell: reference('spell').describe('A spell that the caster knows'),
    name: newName('spell-name').describe('Its new name'),
  }),
  check(table, { caster: id, spell: spellId, name }, sender) {
    const caster = ownCaster(table, sender, id);
    const spell = knownSpell(caster, spellId);
    checkNameIsFree(caster, name);
    return { caster: id, spell: spell.id, from: spell.name, to: name };
  },
  run(move, renaming) {
    const { caster, spell: id, to: name } = renaming;
    move.tell({ type: 'spell-renamed', ...renaming });
    move.set(caster, {
      spells: move.sheet(caster).spells.map((spell) => (spell.id === id ? { ...spell, name } : spell)),
    });
  },
});
