import { delist, gameIds } from '../ledger/directory.ts';
import { deleteEntries } from '../store/dynamodb/purge.ts';
import { clearRows } from '../store/rows.ts';
import type { Store } from '../store/store.ts';
import { unlinkChannels } from './channels.ts';
import { type Deployment, storedSize } from './deployment.ts';

/** Whether there is anything to purge. A game is listed before anything of it is stored, and delisted last. */
export async function isStored(store: Store, game: string): Promise<boolean> {
  if ((await storedSize(store, game)) > 0) return true;
  for await (const id of gameIds(store)) if (id === game) return true;
  return false;
}

/**
 * Deletes all that is stored for a game, and gives the number of its entries. Running it again finishes what was
 * interrupted. The service must be stopped: a process that had the game cached would append past a gap.
 */
export async function purge({ client, tables, store }: Deployment, game: string): Promise<number> {
  // A snapshot holds all that entry 0 does, and would keep the game readable without it.
  await clearRows(store.views, game);
  const entries = await deleteEntries(client, tables.ledger, game);
  await clearRows(store.ops, game);
  await unlinkChannels(store, game);
  await delist(store, game);
  return entries;
}
