import { deflateSync, inflateSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { pagesAfter } from '../../ledger/cursor.ts';
import type { Item } from '../../store/items.ts';
import type { NewRow, Row } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import type { ViewProjector } from '../projector.ts';
import { addItems, type Luck, noLuck } from './fold.ts';

/** One write for this many entries. A reader counts the rest itself, in one query of at most about 100 KB. */
export const LUCK_EVERY = 64;

/** Raise the number with each edition, and when `Luck` changes shape. Tallies and cursor share the row, so they move together or not at all. */
const NAME = 'luck2';

const batchesIn = (seq: number): number => Math.floor((seq + 1) / LUCK_EVERY);

export const luckRow = (luck: Luck): NewRow => ({
  name: NAME,
  value: { seq: luck.seq },
  bytes: deflateSync(JSON.stringify(luck)),
});

/** A row that is missing or damaged only makes counting slower. */
function unpack(row: Row | undefined): Luck {
  try {
    return JSON.parse(inflateSync(row?.bytes as Uint8Array).toString());
  } catch {
    return noLuck();
  }
}

/**
 * The items that are still to count, a page at a time, with the tallies to add them to. Those are the stored ones only
 * if the ledger agrees with their cursor.
 */
async function* uncounted(store: Store, game: string, luck: Luck): AsyncGenerator<[Luck, readonly Item[]]> {
  let agreed = false;
  for await (const page of pagesAfter(store, game, luck)) {
    agreed = true;
    yield [luck, page];
  }
  if (!agreed && luck.seq >= 0) yield* uncounted(store, game, noLuck());
}

/** The tallies up to the last entry: the stored ones, and the entries after them. Writes nothing. */
export async function currentLuck(store: Store, game: string): Promise<Luck> {
  const row = await store.views.get(game, NAME);
  let current = noLuck();
  for await (const [luck, items] of uncounted(store, game, unpack(row))) {
    await addItems(store.ledger, game, luck, items);
    current = luck;
  }
  return current;
}

/** Stores the tallies at the last whole batch of each page. Gives the last seq, or undefined if another writer won. */
async function advance(store: Store, game: string): Promise<number | undefined> {
  let row = await store.views.get(game, NAME);
  let waiting: readonly Item[] = [];
  let last = -1;
  for await (const [luck, items] of uncounted(store, game, unpack(row))) {
    waiting = [...waiting, ...items];
    last = luck.seq + waiting.length;
    const whole = waiting.length - (waiting.length % LUCK_EVERY);
    if (whole === 0) continue;
    await addItems(store.ledger, game, luck, waiting.slice(0, whole));
    waiting = waiting.slice(whole);
    row = await store.views.replace(game, luckRow(luck), row?.tag);
    if (!row) return undefined;
  }
  return last;
}

/** The stored row depends on the ledger alone, not on when or how often this ran. */
export const luckProjector: ViewProjector = (store) => {
  const written = new LRUCache<string, number>({ max: 10_000 });
  return {
    name: 'luck',
    async catchUp(game, grownTo) {
      if (grownTo !== undefined && batchesIn(grownTo) <= (written.get(game) ?? 0)) return;
      let last: number | undefined;
      while (last === undefined) last = await advance(store, game);
      written.set(game, batchesIn(last));
    },
  };
};
