import type { Item } from '../store/items.ts';
import { collect } from '../store/pages.ts';
import type { Store } from '../store/store.ts';
import { entryOf } from './head.ts';
import type { Ledger } from './ledger.ts';

/**
 * The games that may have work waiting, so that a sweep need look at no other. A game is put on it before its first entry
 * of each day, in a row named for that day. No writer touches the row of a day that is over, so a sweep can delete it.
 */
const AGENDA = 'agenda';

/** A day, and an hour for a put that was under way at midnight and for clocks that differ. */
const DAY_OVER_MS = 25 * 3_600_000;

const dayOf = (at: string): string => at.slice(0, 10);

export const isDayOver = (at: string, now: Date): boolean => Date.parse(dayOf(at)) + DAY_OVER_MS < now.getTime();

export const putOnAgenda = (store: Store, game: string, at: string): Promise<void> =>
  store.ops.put(AGENDA, { name: `${game}#${dayOf(at)}`, value: null });

export const takeOffAgenda = (store: Store, game: string, day: string): Promise<void> =>
  store.ops.delete(AGENDA, `${game}#${day}`);

/** The same ledger, whose appends keep the agenda. It costs a game one more write on each day of play. */
export function keepingAgenda(ledger: Ledger): Ledger {
  const { store, games } = ledger;
  const append = async (game: string, item: Item): Promise<boolean> => {
    const [before, { at, command }] = [games.cached(game)?.state, entryOf(item)];
    // What came before a restore was listed in other tables.
    const listed = before?.seq === item.seq - 1 && dayOf(before.at) === dayOf(at) && command.type !== 'mark-restore';
    if (!listed) await putOnAgenda(store, game, at);
    return store.ledger.append(game, item);
  };
  return { ...ledger, store: { ...store, ledger: { ...store.ledger, append } } };
}

/** For a purge. */
export async function strikeOff(store: Store, game: string): Promise<void> {
  for (const { name } of await collect(store.ops.list(AGENDA, { prefix: `${game}#` }))) {
    await store.ops.delete(AGENDA, name);
  }
}

export interface Listed {
  readonly game: string;
  /** Oldest first. */
  readonly days: string[];
}

/** The games on it whose ids come after `after`, in order. */
export async function* agenda(store: Store, after: string): AsyncGenerator<Listed> {
  let listed: Listed | undefined;
  for await (const rows of store.ops.list(AGENDA, { from: `${after}$` })) {
    for (const { name } of rows) {
      const [game = '', day = ''] = name.split('#');
      if (listed && listed.game !== game) yield listed;
      if (listed?.game !== game) listed = { game, days: [] };
      listed.days.push(day);
    }
  }
  if (listed) yield listed;
}
