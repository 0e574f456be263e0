import type { JsonSchema } from '../../../core/game/json-schema.ts';
import type { Fields } from '../../../core/rules/table.ts';
import type { ControlOf, Slot, Source } from './control.ts';
import { textIn, within } from './draft.ts';
import { idAmong, including, scalar } from './scalars.ts';

/** Controls with one box beside each name that the game knows, such as a bonus for each caster and foe. */

/** A record whose keys are references. A link may give a key by name, as in `bonuses.Mira=2`. */
export function byName(slot: Slot, schema: JsonSchema, source: Source, earlier: Fields): ControlOf<'group'> {
  const known = source.named(slot, schema.propertyNames as JsonSchema, earlier) ?? [];
  const prefix = `${slot.name}.`;
  const typed = new Map<string, string>();
  for (const name of source.draft.keys()) {
    const [key, text] = [name.slice(prefix.length), textIn(source.draft, name)];
    if (name.startsWith(prefix) && text.trim() !== '') typed.set(idAmong(known, key) ?? key, text);
  }
  const parts = including(known, [...typed.keys()]).map(({ id, name: label }) => {
    const name = within(slot.name, id);
    const own = { ...source, draft: new Map([[name, [typed.get(id) ?? '']]]) };
    return scalar({ name, key: id, label, required: false }, schema.additionalProperties as JsonSchema, own, earlier);
  });
  const filled = parts.filter(({ blank }) => !blank);
  const blank = filled.length === 0;
  const value = blank && !slot.required ? undefined : Object.fromEntries(filled.map((part) => [part.key, part.value]));
  return { ...slot, widget: 'group', parts, byName: true, value, blank };
}

/** A list whose order matters, as a place beside each name. Those with the same place stay as they are listed. */
export function byPlace(slot: Slot, { items }: JsonSchema, source: Source, earlier: Fields): ControlOf<'group'> {
  const listed = (source.draft.get(slot.name) ?? []).map((id, index): [string, string[]] => [
    within(slot.name, id),
    [String(index + 1)],
  ]);
  const places = { propertyNames: items as JsonSchema, additionalProperties: { type: 'integer', minimum: 1 } };
  const control = byName(slot, places, { ...source, draft: new Map([...listed, ...source.draft]) }, earlier);
  const placed = control.parts.filter(({ blank }) => !blank);
  const wrong = placed.find(({ value }) => typeof value !== 'number');
  return {
    ...control,
    value: placed.toSorted((a, b) => Number(a.value) - Number(b.value)).map(({ key }) => key),
    complaint: wrong && `the place of ${wrong.label} must be a whole number`,
  };
}
