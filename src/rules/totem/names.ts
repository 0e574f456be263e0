import type { Named } from '../contract.ts';
import { refuse } from '../refusal.ts';
import type { Fields } from '../table.ts';
import type { TotemTable } from './kit.ts';
import type { Totem } from './totem.ts';

/** Every totem in the game, nearest first: the caster's own, then those that others hold, then the rest. */
function totemsNear(table: TotemTable, caster: unknown): Totem[] {
  const own = table.casters.filter(({ id }) => id === caster).flatMap(({ sheet }) => sheet.totems);
  const others = table.casters.filter(({ id }) => id !== caster).flatMap(({ sheet }) => sheet.totems);
  return [...own, ...others.filter(({ held }) => held), ...others.filter(({ held }) => !held)];
}

export const findTotem = (table: TotemTable, caster: unknown, id: unknown): Totem | undefined =>
  totemsNear(table, caster).find((totem) => totem.id === id);

export const totemOf = (table: TotemTable, caster: string, id: string): Totem =>
  findTotem(table, caster, id) ?? refuse('unknown-totem', 'That totem is not in the game.');

const named = (texts: readonly string[]): Named[] => [...new Set(texts)].map((name) => ({ id: name, name }));

const traditionOf = (totem: Totem): string[] =>
  totem.kind === 'spell' && totem.tradition !== undefined ? [totem.tradition] : [];

export const names: Record<string, (table: TotemTable, command: Fields) => readonly Named[]> = {
  totem: (table, { caster }) => totemsNear(table, caster),
  'own-totem': (table, { caster }) => table.casters.find(({ id }) => id === caster)?.sheet.totems ?? [],
  'totem-name': (table, { caster }) => named(totemsNear(table, caster).map(({ name }) => name)),
  tradition: (table) =>
    named(table.casters.flatMap(({ sheet }) => [...sheet.traditions, ...sheet.totems.flatMap(traditionOf)])),
  fact: (table, { caster }) => named(table.casters.find(({ id }) => id === caster)?.sheet.facts ?? []),
  feature: (table, { caster, totem }) => {
    const found = findTotem(table, caster, totem);
    return named(found?.kind === 'soul' ? found.features.map(({ name }) => name) : []);
  },
  target: (table) => named(table.casters.map(({ name }) => name)),
};
