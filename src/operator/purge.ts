import { strikeOff } from '../ledger/agenda.ts';
import { delist, gameIds } from '../ledger/directory.ts';
import { unlessDamaged } from '../store/errors.ts';
import { clearRows } from '../store/rows.ts';
import type { Store } from '../store/store.ts';
import { unlinkChannels } from './channels.ts';
import { type Deployment, storedSize } from './deployment.ts';

/** Whether there is anything to purge. A game is listed before anything of it is stored, and delisted last. */
export async function isStored(store: Store, game: string): Promise<boolean> {
  if ((await storedSize(store, game).catch(unlessDamaged)) !== 0) return true;
  for await (const id of gameIds(store)) if (id === game) return true;
  return false;
}

/**
 * Deletes all that is stored for a game, and gives the number of its entries. Running it again finishes what was
 * interrupted. The service must be stopped: a process that had the game cached would append past a gap.
 */
export async function purge(
  { store, deleteEntries }: Pick<Deployment, 'store' | 'deleteEntries'>,
  game: string,
): Promise<number> {
  // A snapshot holds all that entry 0 does, and would keep the game readable without it.
  await clearRows(store.views, game);
  const entries = await deleteEntries(game);
  await clearRows(store.ops, game);
  await unlinkChannels(store, game);
  await strikeOff(store, game);
  await delist(store, game);
  return entries;
}
