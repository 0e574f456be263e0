import { isObject } from '../../core/game/json-schema.ts';
import type { GameState } from '../../core/game/state.ts';
import type { Fields } from '../../core/rules/table.ts';
import { listable } from '../../input/lists.ts';
import { knownFor } from './body.ts';
import { CLEAR, type Field } from './fields.ts';
import { pairsText } from './pairs.ts';

/** A field of a command as someone would have typed it, to fill in a form. Empty if the command has none. */
export function asTyped(state: GameState, field: Field, command: Fields): string {
  const [key, inner] = field.path;
  const value = inner === undefined ? command[key] : (command[key] as Fields | undefined)?.[inner];
  if (value === undefined || value === null) return value === null ? CLEAR : '';
  if (field.pairs) {
    const { spell: _, ...inputs } = value as Fields;
    return pairsText(inputs);
  }
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  const known = knownFor(state, field, command);
  const nameOf = (id: unknown): string => known.find((one) => one.id === String(id))?.name ?? String(id);
  const numbered = (id: unknown, number: unknown): string => `${listable(nameOf(id))}: ${number}`;
  if (isObject(value))
    return Object.entries(value)
      .map(([id, number]) => numbered(id, number))
      .join('\n');
  if (!Array.isArray(value)) return nameOf(value);
  const { pair } = field;
  return value
    .map((item) =>
      pair && isObject(item)
        ? numbered(item[pair.name], item[pair.number])
        : listable(nameOf(isObject(item) ? item.name : item)),
    )
    .join('\n');
}
