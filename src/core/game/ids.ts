export interface Identified {
  readonly id: string;
}

/** Makes the ids of one entry: `s_12`, `s_12_2`, and so on for each prefix. */
export function idMaker(seq: number): (prefix: string) => string {
  const made = new Map<string, number>();
  return (prefix) => {
    const count = (made.get(prefix) ?? 0) + 1;
    made.set(prefix, count);
    return count === 1 ? `${prefix}_${seq}` : `${prefix}_${seq}_${count}`;
  };
}

/** The entry that made an id. */
export const seqOfId = (id: string): number => Number.parseInt(id.slice(2), 10);

/** The ids that an event brings into the game, of those that entry `seq` made. */
export function idsMadeIn({ type, prompt, field, from }: Record<string, unknown>, seq: number): string[] {
  const item = type === 'changed' && from === undefined ? String(field).split('.')[1] : undefined;
  const id = type === 'prompt-opened' ? (prompt as Identified).id : item;
  return id !== undefined && seqOfId(id) === seq ? [id] : [];
}

/** For playing an entry again in parts. Each part gets back the ids that it made, and then ones that no part did. */
export function reusing(seq: number, all: readonly string[]): (own: readonly string[]) => (prefix: string) => string {
  const [taken, fresh] = [new Set(all), idMaker(seq)];
  const unused = (prefix: string): string => {
    let id = fresh(prefix);
    while (taken.has(id)) id = fresh(prefix);
    return id;
  };
  return (own) => {
    const left = [...own];
    return (prefix) => {
      const index = left.findIndex((id) => id.startsWith(`${prefix}_`));
      return index < 0 ? unused(prefix) : (left.splice(index, 1)[0] as string);
    };
  };
}

/** Oldest first. Lists keep this order, so that what a void puts back returns to its place. */
export function byId(a: Identified, b: Identified): number {
  return seqOfId(a.id) - seqOfId(b.id) || a.id.length - b.id.length || (a.id < b.id ? -1 : Number(a.id > b.id));
}

export const without = <T extends Identified>(list: readonly T[], id: string): T[] =>
  list.filter((item) => item.id !== id);

/** The list with the item in its place, instead of any other with its id. */
export function withItem<T extends Identified>(list: readonly T[], item: T): T[] {
  const index = list.findIndex(({ id }) => id === item.id);
  if (index >= 0) return list.with(index, item);
  return list.toSpliced(list.findLastIndex((other) => byId(other, item) < 0) + 1, 0, item);
}

export function hasIds(value: unknown): value is Identified[] {
  return Array.isArray(value) && value.every((item) => typeof item?.id === 'string');
}

/** The members of an object that is keyed by ids, oldest first: the order of its keys is not part of an entry. */
export const inOrder = <T>(byIds: Readonly<Record<string, T>>): [string, T][] =>
  Object.entries(byIds).sort(([a], [b]) => byId({ id: a }, { id: b }));
