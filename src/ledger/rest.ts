import { setTimeout as sleep } from 'node:timers/promises';
import type { Ledger } from './ledger.ts';

/** Work that takes less needs no rest after it. */
const BRIEF_MS = 10;

/**
 * For work that is bounded but cannot pause, such as exact odds. A game does one at a time, and then rests for as long
 * as that took. So however many are asked for at once, the other games wait for one and have half of the time.
 */
export function restingAfter<T>(ledger: Ledger, game: string, work: () => T | Promise<T>): Promise<T> {
  const line = `unbroken work of ${game}`;
  let took = 0;
  const result = ledger.oneAtATime(line, async () => {
    const start = performance.now();
    try {
      return await work();
    } finally {
      took = performance.now() - start;
    }
  });
  void ledger.oneAtATime(line, async () => took > BRIEF_MS && sleep(took));
  return result;
}
