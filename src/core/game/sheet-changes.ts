import { sameJson } from '../proof/bytes.ts';
import type { Changed } from '../rules/contract.ts';
import type { Fields } from '../rules/table.ts';
import { hasIds, type Identified, withItem, without } from './ids.ts';

/** The items that differ between two lists with ids. */
export function itemsChanged<T extends Identified>(
  before: readonly T[],
  after: readonly T[],
): { id: string; from?: T; to?: T }[] {
  const [old, fresh] = [before, after].map((list) => new Map(list.map((item) => [item.id, item])));
  return [...new Set([...before, ...after].map(({ id }) => id))]
    .map((id) => ({ id, from: old?.get(id), to: fresh?.get(id) }))
    .filter(({ from, to }) => !sameJson(from, to));
}

const own = (from: Fields, field: string): unknown => (Object.hasOwn(from, field) ? from[field] : undefined);

/** The events that bring a sheet to have these fields and, if they are the `whole` of it, no others. */
export function sheetChanges(caster: string, sheet: Fields, fields: Fields, whole: boolean = false): Changed[] {
  return Object.keys(whole ? { ...sheet, ...fields } : fields)
    .filter((field) => fields[field] !== sheet[field])
    .sort()
    .flatMap((field): Changed[] => {
      const [from, to] = [own(sheet, field), own(fields, field)];
      if ((to === undefined && !whole) || sameJson(from, to)) return [];
      if (!hasIds(from) || !hasIds(to)) return [{ type: 'changed', caster, field, from, to }];
      return itemsChanged(from, to).map(({ id, ...item }) => ({
        type: 'changed',
        caster,
        field: `${field}.${id}`,
        ...item,
      }));
    });
}

export function applyChange(sheet: Fields, { field, to }: Changed): Fields {
  const [list = field, id] = field.split('.');
  if (to === undefined && id === undefined)
    return Object.fromEntries(Object.entries(sheet).filter(([key]) => key !== field));
  if (id === undefined) return { ...sheet, [field]: to };
  const items = sheet[list] as Identified[];
  return { ...sheet, [list]: to === undefined ? without(items, id) : withItem(items, to as Identified) };
}
