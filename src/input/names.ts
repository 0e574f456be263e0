import { distance } from 'fastest-levenshtein';
import type { Named, Ruleset } from '../core/rules/contract.ts';
import { refuse } from '../core/rules/refusal.ts';
import { activeSeats, type Fields, findCaster, type Table } from '../core/rules/table.ts';

/** Matching of names as people type them. It rests on Unicode tables, so nothing that `decide` calls may use it. */

/** The same for a name whatever its case, spacing, Unicode form or style of apostrophe and quotation mark. */
export function nameKey(name: string): string {
  return name
    .replace(/[‘’‚‛ʼʻ`´′]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase()
    .normalize('NFKC')
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '');
}

// A game's names are matched at every command; a full cache costs about 5 MB.
const MAX_KEYS = 20_000;
const keys = new Map<string, string>();

function keyOf({ name }: Named): string {
  let key = keys.get(name);
  if (key === undefined) {
    if (keys.size >= MAX_KEYS) keys.clear();
    key = nameKey(name);
    keys.set(name, key);
  }
  return key;
}

/** What a `reference` or `term` of this kind can name. A seat's id is its number. */
export function namesOf(ruleset: Ruleset, table: Table, kind: string, command: Fields): readonly Named[] {
  if (kind === 'caster') return table.casters;
  if (kind === 'seat') return activeSeats(table).map(({ seat, name }) => ({ id: String(seat), name }));
  // Where sheets spell one name in two ways, the spelling on the acting caster's own sheet comes first.
  const own = findCaster(table, command.caster);
  const casters = own ? [own, ...table.casters.filter((caster) => caster !== own)] : table.casters;
  return ruleset.names[kind]?.({ ...table, casters }, command) ?? [];
}

export function matching(known: readonly Named[], typed: string): Named[] {
  const key = nameKey(typed);
  return known.filter((item) => keyOf(item) === key);
}

/** Names that start with what was typed, then those that hold it, then by likeness. */
export function nearest<T extends Named>(known: readonly T[], typed: string, count: number): T[] {
  const key = nameKey(typed);
  const rank = (name: string): number => (name.startsWith(key) ? -2 : name.includes(key) ? -1 : distance(key, name));
  return known
    .map((item) => ({ item, rank: rank(keyOf(item)) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ item }) => item);
}

/** The id of what was named, by id or by name. */
export function resolveName(known: readonly Named[], kind: string, typed: string): string {
  if (known.some(({ id }) => id === typed)) return typed;
  const named = matching(known, typed);
  const found = named.length > 0 ? named : known.filter(({ id }) => id === typed.toLowerCase());
  const [first] = found;
  if (first && found.length === 1) return first.id;
  if (first) {
    const ids = found.map(({ id }) => id);
    refuse('ambiguous-name', `More than one ${kind} is called “${typed}”. Use its id: ${ids.join(' or ')}.`, { ids });
  }
  const matches = nearest(known, typed, 3).map(({ name }) => name);
  const hint =
    matches.length > 0 ? `Nearest: ${matches.map((name) => `“${name}”`).join(', ')}.` : 'There are none yet.';
  return refuse('unknown-name', `There is no ${kind} called “${typed}”. ${hint}`, { matches });
}
