import { markRestore } from '../ledger/owed.ts';
import { collect } from '../store/pages.ts';
import type { Store } from '../store/store.ts';
import { asRestored } from '../webhooks/endpoints.ts';
import { chooseIds, type Deployment, findGame, ledgerOn, noSuchGame } from './deployment.ts';
import { damageOf } from './operator-error.ts';
import { pausedWebhooks, type Restored } from './restore.ts';

export interface Marked extends Omit<Restored, 'outcome'> {
  readonly outcome: 'marked' | 'refused';
}

async function pauseWebhooks({ ops }: Store, game: string): Promise<void> {
  for (let raced = true; raced; ) {
    raced = false;
    for (const row of await collect(ops.list(game))) {
      const paused = asRestored(row);
      if (paused !== row && !(await ops.replace(game, paused, row.tag))) raced = true;
    }
  }
}

/** Does what a restore would have, for games that went back in time without one. It is an append, so it is safe in play. */
export async function* markGames(
  on: Pick<Deployment, 'store' | 'masterKey'>,
  named: readonly string[],
  backupAt: string,
): AsyncGenerator<Marked> {
  const { store } = on;
  const ledger = await ledgerOn(on);
  for await (const id of chooseIds(store, named)) {
    try {
      const game = await findGame(store, id);
      if (!game && named.length > 0) throw noSuchGame(id);
      if (!game) continue;
      // First, so that the mark wakes no delivery.
      await pauseWebhooks(store, id);
      await markRestore(ledger, id, backupAt);
      const entries = (await ledger.games.current(id)).state.seq + 1;
      yield { ...game, entries, backupAt, outcome: 'marked', pausedWebhooks: await pausedWebhooks(store, id) };
    } catch (error) {
      yield { id, name: '', entries: 0, backupAt, outcome: 'refused', detail: damageOf(error).detail };
    }
  }
}
