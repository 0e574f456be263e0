import { LRUCache } from 'lru-cache';
import type { Ledger } from '../../ledger/ledger.ts';
import { Problem } from '../../ledger/problem.ts';

/** Counts what leaves no entry, and so escapes a seat's rate: refusals, and the requests of those who have no seat. */
export interface Allowance {
  /** The 429 for a caller who has used it up. */
  refusal(caller: string): Problem | undefined;
  spend(caller: string): void;
}

/** Enough for a reader who fetches a game of the greatest length four times over. */
const PER_MINUTE = 1200;

/**
 * Each caller may use a minute's worth at once, and it comes back evenly. It is kept in this process, by a clock that
 * never jumps. An operator who lifts or raises the seats' rate lifts or raises this one.
 */
export function createAllowance({ commandsPerMinute }: Pick<Ledger, 'commandsPerMinute'>): Allowance {
  const perMinute = Math.max(PER_MINUTE, 2 * commandsPerMinute);
  const eachMs = commandsPerMinute === 0 ? 0 : 60_000 / perMinute;
  /** When each caller will have all of it back. */
  const wholeAt = new LRUCache<string, number>({ max: 20_000 });
  return {
    refusal(caller) {
      const waitMs = (wholeAt.get(caller) ?? 0) + eachMs - 60_000 - performance.now();
      if (waitMs <= 0) return undefined;
      const detail = `More than ${perMinute} requests a minute were refused, or came with no seat. Wait a moment.`;
      return new Problem(429, 'too-many-requests', detail, Math.ceil(waitMs / 1000));
    },
    spend: (caller) => void wholeAt.set(caller, Math.max(wholeAt.get(caller) ?? 0, performance.now()) + eachMs),
  };
}
