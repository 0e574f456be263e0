import * as z from 'zod';
import type { CommandRule } from './contract.ts';
import { LIMITS } from './limits.ts';
import { advice, refuse } from './refusal.ts';
import { casterName, counted, listOf, type Sentence, say } from './sentence.ts';
import type { Caster, Table } from './table.ts';
import { casterOf } from './table.ts';

/** How many spells or totems the game holds, given the sheet's list of them. */
export const catalogueSize = <S>(table: Table<S, unknown>, field: keyof S & string): number =>
  table.casters.reduce((sum, caster) => sum + (caster.sheet[field] as unknown[]).length, 0);

/** Refuses unless the game can take more spells or totems. */
export function roomInCatalogue<S>(table: Table<S, unknown>, field: keyof S & string, more: number = 1): void {
  if (more > 0 && catalogueSize(table, field) + more > LIMITS.catalogue) {
    refuse(
      'limit-reached',
      advice`A game holds at most ${LIMITS.catalogue} ${field}. A GM can drop some with ${{ command: 'adjust' }}.`,
    );
  }
}

const SPELLS_AT_ONCE = 100;

export const ADD_SPELLS = {
  summary: 'Add several spells to a sheet at once. A player’s wait for the GM.',
  who: 'owner',
  since: 2,
} as const;

export const spellsField = <Z extends z.ZodType>(spell: Z): z.ZodArray<Z> => z.array(spell).min(1).max(SPELLS_AT_ONCE);

export const tellSpells = (names: readonly string[]): Sentence =>
  listOf(names.length > 10 ? [...names.slice(0, 8), counted(names.length - 8, 'more spell')] : names);

type Speller = { readonly spells: readonly { readonly name: string }[] };

/** Refuses spells whose names the caster has already, or that the game has no room for. */
export function checkNewSpells(
  table: Table<Speller, unknown>,
  caster: Caster<Speller>,
  names: readonly string[],
): void {
  const known = new Set(caster.sheet.spells.map(({ name }) => name));
  for (const [index, name] of names.entries()) {
    if (known.has(name)) refuse('name-taken', `${caster.name} already has a spell named ${name}.`);
    if (names.indexOf(name) < index) refuse('name-taken', `${name} is listed twice.`);
  }
  roomInCatalogue(table, 'spells', names.length);
}

/** `add-spells`, from the ruleset's command that adds one `spell`. Each goes by that command's rules. */
export function addSpellsBy(one: CommandRule): CommandRule {
  const { spell, caster, ...others } = one.schema.shape;
  const namesIn = (spells: unknown): string[] => (spells as Speller['spells']).map(({ name }) => name);
  return {
    ...ADD_SPELLS,
    schema: z.strictObject({ caster, spells: spellsField(spell), ...others }),
    approval: {
      asks: (command) => say`${casterName(String(command.caster))} to add ${tellSpells(namesIn(command.spells))}`,
    },
    check(table, { spells, ...command }, sender) {
      const plans = (spells as unknown[]).map((each) => one.check(table, { ...command, spell: each }, sender));
      const spellers = table as Table<unknown> as Table<Speller>;
      checkNewSpells(spellers, casterOf(spellers, String(command.caster)), namesIn(spells));
      return plans;
    },
    run(move, plans) {
      for (const plan of plans as unknown[]) one.run(move, plan);
    },
  };
}
