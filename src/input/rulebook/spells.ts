import { isObject, type JsonSchema } from '../../core/game/json-schema.ts';
import type { GameState } from '../../core/game/state.ts';
import { LIMITS } from '../../core/rules/limits.ts';
import { refuse } from '../../core/rules/refusal.ts';
import type { Fields } from '../../core/rules/table.ts';
import { nearest } from '../names.ts';
import { findSpell, type Library, libraryOf } from './library.ts';

/** Spells given by name, or in part, made whole from the library. The schema then fills in the book's defaults. */

/** A GM's copy of a bundled book may have changed a field, or dropped it. */
function holds(schema: JsonSchema | undefined, value: unknown): boolean {
  if (typeof value === 'boolean') return schema?.type === 'boolean';
  if (schema?.['x-plain-dice']) return true;
  if (typeof value === 'string') return schema?.type === 'string' && schema.enum?.includes(value) !== false;
  return (
    schema?.type === 'integer' &&
    (value as number) >= (schema.minimum ?? 0) &&
    (value as number) <= (schema.maximum ?? 0)
  );
}

function unknownSpell(library: Library | undefined, typed: string): never {
  const shown = typed.trim().slice(0, LIMITS.name);
  const matches = nearest(library?.names ?? [], shown, 3).map(({ name }) => name);
  const lacking = library
    ? `The library has no spell called “${shown}”. Nearest: ${matches.map((name) => `“${name}”`).join(', ')}.`
    : `This rulebook has no library to look “${shown}” up in.`;
  return refuse('unknown-name', `${lacking} For a spell of your own, give an object with its name and fields.`, {
    matches,
  });
}

function wholeSpell(library: Library | undefined, { properties = {} }: JsonSchema, spell: unknown): unknown {
  const given = typeof spell === 'string' ? { name: spell } : spell;
  if (!isObject(given) || typeof given.name !== 'string') return spell;
  const found = library && findSpell(library, given.name);
  if (!found) {
    // A name says all that there is to say of a spell that has no fields.
    const hasFields = Object.keys(properties).some((field) => field !== 'id' && field !== 'name');
    return typeof spell === 'string' && spell.trim() && (library || hasFields) ? unknownSpell(library, spell) : given;
  }
  const known = Object.entries(found.spell.fields).filter(([field, value]) => holds(properties[field], value));
  const said = Object.entries(given).filter(([, value]) => value !== undefined && value !== null && value !== '');
  return { ...Object.fromEntries([...known, ...said]), name: found.name };
}

/** A command's fields, with each list of a rulebook's spells made whole. Throws a `Refusal`. */
export function withLibrarySpells(
  state: Pick<GameState, 'rulebook'>,
  { properties = {} }: JsonSchema,
  fields: Fields,
): Fields {
  if (!state.rulebook) return fields;
  const filled = Object.entries(properties).flatMap(([field, schema]) => {
    const [value, { items, maxItems = 0 }] = [fields[field], schema];
    if (schema.properties?.spells && isObject(value)) return [[field, withLibrarySpells(state, schema, value)]];
    if (field !== 'spells' || !isObject(items) || items.type !== 'object') return [];
    if (!Array.isArray(value) || value.length > maxItems) return [];
    const library = libraryOf(state.rulebook);
    return [[field, value.map((spell) => wholeSpell(library, items, spell))]];
  });
  return { ...fields, ...Object.fromEntries(filled) };
}
