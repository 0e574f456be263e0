import { collect } from '../store/pages.ts';
import type { Store } from '../store/store.ts';
import { type SavedGame, writeGames } from './backup-format.ts';
import { channelsByGame } from './channels.ts';
import { chooseGames, type Deployment, type GameSummary, storedSize } from './deployment.ts';
import { encryptText } from './encryption.ts';
import { secretOf, soundPages } from './soundness.ts';

export interface BackupOptions {
  readonly passphrase: string;
  /** With none, every game. */
  readonly games: readonly string[];
  onGame?(game: GameSummary): void;
}

/** A game as it stands now, which may be in play: entries that come later are left out. */
export async function saveGame(
  store: Store,
  masterKey: string,
  { id, name }: GameSummary,
  channels: string[] = [],
): Promise<SavedGame> {
  const secret = await secretOf(store, masterKey, id);
  // The rows come before the size, so that no webhook's cursor is saved ahead of its game.
  const rows = await collect(store.ops.list(id));
  const entries = await storedSize(store, id);
  const [last] = await store.ledger.get([{ game: id, seq: entries - 1 }]);
  const pages = soundPages({ id, entries, secret, pages: store.ledger.read(id, 0, entries - 1) });
  return { id, name, entries, secret, rows, channels, pages, backupAt: last?.restored };
}

type Source = Pick<Deployment, 'store' | 'masterKey'>;

async function* savedGames(from: Source, { games, onGame }: BackupOptions): AsyncGenerator<SavedGame> {
  const masterKey = await from.masterKey();
  const linked = await channelsByGame(from.store);
  for await (const game of chooseGames(from.store, games)) {
    const saved = await saveGame(from.store, masterKey, game, linked.get(game.id));
    yield saved;
    onGame?.({ ...game, entries: saved.entries });
  }
}

/** The bytes of a backup. Games are read as the bytes are taken, so any size fits in memory. */
export const backup = (from: Source, options: BackupOptions): Promise<AsyncIterable<Uint8Array>> =>
  encryptText(writeGames(savedGames(from, options), new Date()), options.passphrase);
