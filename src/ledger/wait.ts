import type { Ledger } from './ledger.ts';

/** With a cold start and the last read, it stays under the 29 seconds that a request has on Lambda. */
export const LONGEST_WAIT_S = 25;

/** An entry that this process appends is heard of at once. One that another appends costs a read this often to find. */
const LOOK_MS = 1000;

/** Resolves once the game has an entry after `seq`, at `end` by `performance.now()`, or at the signal. */
export async function untilGrown(
  { games }: Ledger,
  game: string,
  seq: number,
  end: number,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted && performance.now() < end) {
    const pause = new AbortController();
    const timer = setTimeout(() => pause.abort(), Math.min(LOOK_MS, end - performance.now()));
    await games.heard(game, seq, pause.signal);
    clearTimeout(timer);
    if (signal.aborted || (games.cached(game)?.state.seq ?? seq) > seq) return;
    if (performance.now() < end && (await games.current(game)).state.seq > seq) return;
  }
}
