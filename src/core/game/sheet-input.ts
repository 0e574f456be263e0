import * as z from 'zod';
import { roomInCatalogue } from '../rules/catalogue.ts';
import type { SheetRule } from '../rules/contract.ts';
import { invalid, refuse } from '../rules/refusal.ts';
import type { Fields } from '../rules/table.ts';
import { byId, hasIds, idMaker } from './ids.ts';
import { isObject } from './json-schema.ts';
import type { GameState } from './state.ts';

/** Sheets as a GM writes them, in `add-caster` and `adjust`: any of the fields, and list items with or without ids. */

function idOptional(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodUnion) {
    return schema.clone({ ...schema.def, options: schema.options.map((option) => idOptional(option as z.ZodType)) });
  }
  return schema instanceof z.ZodObject && 'id' in schema.shape ? schema.partial({ id: true }) : schema;
}

export function sheetInput({ schema }: SheetRule): z.ZodObject {
  const fields = Object.entries(schema.shape).map(([field, inner]: [string, z.ZodType]) => {
    if (!(inner instanceof z.ZodArray)) return [field, inner.optional()];
    const list = inner.clone({ ...inner.def, element: idOptional(inner.element as z.ZodType) });
    return [field, list.meta(inner.meta() ?? {}).optional()];
  });
  return z.strictObject(Object.fromEntries(fields));
}

/**
 * The fields given, with an id on every list item. An item keeps its id only if the sheet has it in that list now, so
 * ids stay unique over the game even when a sheet is copied from another.
 */
export function withIds(rule: SheetRule, state: GameState, given: Fields, current: Fields = {}): Fields {
  const newId = idMaker(state.seq + 1);
  const { field: catalogue, prefix } = rule.catalogue;
  const result = { ...given };
  for (const field of Object.keys(given).sort()) {
    const [items, now] = [given[field], current[field]];
    const list: z.ZodType = rule.schema.shape[field];
    if (!Array.isArray(items) || !items.every(isObject) || !(list instanceof z.ZodArray)) continue;
    if (idOptional(list.element as z.ZodType) === list.element) continue;
    const ids = items.flatMap(({ id }) => id ?? []);
    if (new Set(ids).size < ids.length) invalid(field, 'has the same id twice');
    const known = new Set<unknown>(hasIds(now) ? now.map(({ id }) => id) : []);
    const idOf = ({ id }: Fields): string => (known.has(id) ? String(id) : newId(field === catalogue ? prefix : 'i'));
    result[field] = items.map((item) => ({ ...item, id: idOf(item) })).sort(byId);
    if (field === catalogue) roomInCatalogue(state, field, items.length - known.size);
  }
  return result;
}

/** The reconciled sheet, unless it has another number than one that the GM wrote: that is never done silently. */
export function keeping(given: Fields, sheet: Fields, name: string): Fields {
  for (const [field, value] of Object.entries(given)) {
    if (typeof value !== 'number' || sheet[field] === value) continue;
    refuse('out-of-bounds', `${name} cannot have ${field} ${value}: the rest of the sheet allows ${sheet[field]}.`);
  }
  return sheet;
}
