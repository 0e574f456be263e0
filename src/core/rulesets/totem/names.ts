import type { Named } from '../../rules/contract.ts';
import { refuse } from '../../rules/refusal.ts';
import { type Fields, findCaster } from '../../rules/table.ts';
import type { TotemTable } from './kit.ts';
import type { Totem } from './totem.ts';

export const allTotems = (table: TotemTable): Totem[] => table.casters.flatMap(({ sheet }) => sheet.totems);

export const findTotem = (table: TotemTable, id: unknown): Totem | undefined =>
  allTotems(table).find((totem) => totem.id === id);

export const totemOf = (table: TotemTable, id: string): Totem =>
  findTotem(table, id) ?? refuse('unknown-totem', 'That totem is not in the game.');

/** The caster's own totems, then everyone else's. One that shares a name with their own goes by "Wolf (Mira)". */
function totemsFor(table: TotemTable, caster: unknown): Named[] {
  const own = findCaster(table, caster)?.sheet.totems ?? [];
  const taken = new Set(own.map(({ name }) => name));
  const others = table.casters
    .filter(({ id }) => id !== caster)
    .flatMap((owner) =>
      owner.sheet.totems.map(({ id, name }) => ({ id, name: taken.has(name) ? `${name} (${owner.name})` : name })),
    );
  return [...own, ...others];
}

const named = (texts: readonly string[]): Named[] => [...new Set(texts)].map((name) => ({ id: name, name }));

const traditionOf = (totem: Totem): string[] =>
  totem.kind === 'spell' && totem.tradition !== undefined ? [totem.tradition] : [];

export const names: Record<string, (table: TotemTable, command: Fields) => readonly Named[]> = {
  totem: (table, { caster }) => totemsFor(table, caster),
  'totem-name': (table) => named(allTotems(table).map(({ name }) => name)),
  tradition: (table) =>
    named(table.casters.flatMap(({ sheet }) => [...sheet.traditions, ...sheet.totems.flatMap(traditionOf)])),
  fact: (table, { caster }) => named(findCaster(table, caster)?.sheet.facts ?? []),
  // A Fact that is written on a sheet again must match the votes that remember it.
  'sheet-fact': (table, { caster }) => {
    const { facts = [], votes = [], approvedFacts = [], rejectedFacts = [] } = findCaster(table, caster)?.sheet ?? {};
    return named([...facts, ...[...votes, ...approvedFacts, ...rejectedFacts].map(({ fact }) => fact)]);
  },
  feature: (table, { totem }) => {
    const found = findTotem(table, totem);
    return named(found?.kind === 'soul' ? found.features.map(({ name }) => name) : []);
  },
};
