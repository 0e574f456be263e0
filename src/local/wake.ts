import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Projector } from '../jobs/projector.ts';
import { gameIds } from '../ledger/directory.ts';
import { gameLabel, type Log } from '../ledger/log.ts';
import { StoreDamage } from '../store/errors.ts';
import type { Store } from '../store/store.ts';

/** What DynamoDB Streams do on AWS: tell the projectors that a game has grown. */
export interface Waker {
  wake(game: string, seq?: number): void;
  /** Catches up on every game, for what was appended just before the last stop. */
  wakeAll(store: Store): Promise<void>;
  busy(): boolean;
  /** Resolves once no projector is at work. */
  idle(): Promise<void>;
  stop(): Promise<void>;
}

const RETRY_MS = 5000;

/** With `gatherMs`, each pass waits that long for more entries first. */
export function createWaker(projectors: readonly Projector[], log: Log, gatherMs: number = 0): Waker {
  /** Wake-ups that come while a game is being projected fold into one more pass. Undefined means no known seq. */
  const due = new Map<string, number | undefined>();
  const running = new Map<string, Promise<void>>();
  let stopped = false;

  const project = async (game: string): Promise<void> => {
    // Lets the answer to the command go out first.
    await setImmediate();
    while (due.has(game) && !stopped) {
      if (gatherMs > 0) await sleep(gatherMs);
      const seq = due.get(game);
      due.delete(game);
      for (const projector of projectors) {
        await projector.catchUp(game, seq).catch((error: unknown) => {
          log.error('projector failed', error, { projector: projector.name, game: gameLabel(game) });
          if (!(error instanceof StoreDamage)) setTimeout(() => wake(game), RETRY_MS).unref();
        });
      }
    }
    running.delete(game);
  };

  const wake = (game: string, seq?: number): void => {
    if (stopped) return;
    due.set(game, due.has(game) && due.get(game) === undefined ? undefined : seq);
    if (!running.has(game)) running.set(game, project(game));
  };

  const idle = async (): Promise<void> => {
    while (running.size > 0) await Promise.all(running.values());
  };

  return {
    wake,
    idle,
    busy: () => running.size > 0,
    async wakeAll(store) {
      for await (const game of gameIds(store)) {
        if (stopped) return;
        wake(game);
        await running.get(game);
      }
    },
    stop() {
      stopped = true;
      return idle();
    },
  };
}
