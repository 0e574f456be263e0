import { gameIds } from '../ledger/directory.ts';
import type { Item } from '../store/items.ts';
import type { Store } from '../store/store.ts';
import { saveGame } from './backup.ts';
import { channelsByGame } from './channels.ts';
import { findGame } from './deployment.ts';
import { type Damage, damageOf } from './operator-error.ts';
import { restoreAbsent } from './restore.ts';

export interface CopyOptions {
  readonly masterKey: string;
  readonly now: Date;
  readonly signal?: AbortSignal;
}

async function* until(
  signal: AbortSignal | undefined,
  pages: AsyncIterable<readonly Item[]>,
): AsyncGenerator<readonly Item[]> {
  for await (const page of pages) {
    signal?.throwIfAborted();
    yield page;
  }
}

/** A backup and a restore in one, into an empty store, with no file between and no views. Gives the games left out. */
export async function copyGames(
  from: Store,
  to: Store,
  { masterKey, now, signal }: CopyOptions,
): Promise<(Damage & { id: string })[]> {
  const linked = await channelsByGame(from);
  const damaged = [];
  for await (const id of gameIds(from)) {
    try {
      const game = await findGame(from, id);
      if (!game) continue;
      const { pages, backupAt = now.toISOString(), ...saved } = await saveGame(from, masterKey, game, linked.get(id));
      await restoreAbsent(to, masterKey, { ...saved, backupAt, pages: until(signal, pages) });
    } catch (error) {
      damaged.push({ id, ...damageOf(error) });
    }
  }
  return damaged;
}
