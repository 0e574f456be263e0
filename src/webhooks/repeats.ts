import { canonical, toHex } from '../core/proof/bytes.ts';
import { requireSeat, type Visit } from '../ledger/access.ts';
import { Problem } from '../ledger/problem.ts';
import type { Endpoint, Remembered } from './endpoints.ts';

/** A request that may come with an idempotency key. */
export interface Repeatable {
  /** Parsed JSON, and otherwise unchecked. */
  readonly body?: unknown;
  readonly idempotencyKey?: string;
  /** Called if the key shows that this was done already. */
  onRepeat?(): void;
}

/** For each endpoint, besides the key that added it. They are written again with every delivery. */
const KEYS_KEPT = 8;

/**
 * A key is its seat's own, so that nobody is shown a secret that was made for another. A bot's is its token's own, so
 * that after a reset the same key adds a webhook that works.
 */
export function markOf(visited: Visit, action: string, request: Repeatable): Remembered | undefined {
  if (request.idempotencyKey === undefined) return undefined;
  const { game } = visited;
  const { role, seat, since } = requireSeat(visited);
  const sender = role === 'bot' ? `${seat}@${since}` : seat;
  return {
    key: toHex(game.keys.mac('webhook-key', `${sender} ${request.idempotencyKey}`)),
    request: toHex(game.keys.mac('webhook-request', `${action} ${canonical(request.body ?? {})}`)),
  };
}

/** The request that first used this key on an endpoint. Refuses if that was a different one. */
export function firstOf({ addedBy, requests }: Endpoint, mark: Remembered | undefined): Remembered | undefined {
  const first = mark && [addedBy, ...requests].find((other) => other?.key === mark.key);
  if (!first || first.request === mark?.request) return first;
  const detail = 'This Idempotency-Key was first used for another request. Use a new key for a new request.';
  throw new Problem(422, 'idempotency-key-reused', detail);
}

/** Makes a change happen once for a key, by storing the key in the same write. */
export function remembering(
  mark: Remembered | undefined,
  { onRepeat }: Repeatable,
  change: (endpoint: Endpoint) => Endpoint,
): (endpoint: Endpoint) => Endpoint {
  if (!mark) return change;
  return (endpoint) => {
    if (!firstOf(endpoint, mark))
      return { ...change(endpoint), requests: [mark, ...endpoint.requests].slice(0, KEYS_KEPT) };
    onRepeat?.();
    return endpoint;
  };
}
