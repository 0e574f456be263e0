import { canonical, sameBytes } from '../core/proof/bytes.ts';
import type { Item } from '../store/items.ts';
import type { GameKeys } from './keys.ts';
import { Problem } from './problem.ts';

export type Fingerprints = Pick<Item, 'key' | 'request'>;

/** What an item keeps of a request that came with an idempotency key. Spacing and key order in the body do not count. */
export function fingerprintsOf(keys: GameKeys, idempotencyKey: string | undefined, body: unknown): Fingerprints {
  if (idempotencyKey === undefined) return {};
  return { key: keys.mac('idempotency-key', idempotencyKey), request: keys.mac('request', canonical(body)) };
}

/** Refuses unless the item that a key first made came from this same request. */
export function checkSameRequest(first: Item, { request }: Fingerprints): void {
  if (first.request && request && sameBytes(first.request, request)) return;
  const detail = 'This Idempotency-Key was first used with another body. Use a new key for a new request.';
  throw new Problem(422, 'idempotency-key-reused', detail);
}
