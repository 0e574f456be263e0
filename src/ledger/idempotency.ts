import { canonical, sameBytes } from '../core/proof/bytes.ts';
import type { Item } from '../store/items.ts';
import type { Game } from './games.ts';
import { entryOf } from './head.ts';
import { seqsLike, wholeIndex } from './key-index.ts';
import type { GameKeys } from './keys.ts';
import type { Ledger } from './ledger.ts';
import { Problem } from './problem.ts';

export type Fingerprints = Pick<Item, 'key' | 'request'>;

/** What an item keeps of a request that came with an idempotency key. Spacing and key order in the body do not count. */
export function fingerprintsOf(keys: GameKeys, idempotencyKey: string | undefined, body: unknown): Fingerprints {
  if (idempotencyKey === undefined) return {};
  return { key: keys.mac('idempotency-key', idempotencyKey), request: keys.mac('request', canonical(body)) };
}

/** The same game, able to tell which keys it has seen. That costs a request once, after it is loaded from a snapshot. */
export async function withEveryKey({ store, games }: Ledger, game: Game): Promise<Game> {
  if (game.keyIndex.left === 0) return game;
  const whole = { ...game, keyIndex: await wholeIndex(store, game.id, game.keyIndex) };
  games.remember(whole);
  return whole;
}

/** As many places as one request takes. */
const BATCH = 100;

/**
 * The items that any of `senders` made with any of `keys`, oldest first. A key that is new costs no request.
 * `game` is as `withEveryKey` gives it. `read` holds items by seq, for a caller that will ask again.
 */
export async function itemsKeyed(
  { store }: Ledger,
  game: Game,
  keys: readonly Uint8Array[],
  senders: readonly number[],
  read: Map<number, Item> = new Map(),
): Promise<Item[]> {
  const seqs = seqsLike(game.keyIndex, keys, senders);
  const unread = seqs.filter((seq) => !read.has(seq)).map((seq) => ({ game: game.id, seq }));
  for (let from = 0; from < unread.length; from += BATCH) {
    for (const item of await store.ledger.get(unread.slice(from, from + BATCH))) if (item) read.set(item.seq, item);
  }
  const isWanted = (item: Item): boolean => {
    const { seat, via = seat } = entryOf(item);
    return senders.includes(via) && keys.some((key) => item.key && sameBytes(key, item.key));
  };
  return seqs.flatMap((seq) => read.get(seq) ?? []).filter(isWanted);
}

export const isSameRequest = (first: Item, { request }: Fingerprints): boolean =>
  first.request !== undefined && request !== undefined && sameBytes(first.request, request);

/** Of the items that have a key, the one that this same request made. Release 1.0.0 let a key be used again in time. */
export function firstOfRequest(keyed: readonly Item[], fingerprints: Fingerprints): Item {
  const first = keyed.findLast((item) => isSameRequest(item, fingerprints));
  if (first) return first;
  const detail = 'This Idempotency-Key was first used with another body. Use a new key for a new request.';
  throw new Problem(422, 'idempotency-key-reused', detail);
}
