import { unwrapSecret } from '../ledger/secrets.ts';
import { collect } from '../store/pages.ts';
import { type SavedGame, writeGames } from './backup-format.ts';
import { channelsByGame } from './channels.ts';
import { chooseGames, type Deployment, type GameSummary, storedSize } from './deployment.ts';
import { encryptText } from './encryption.ts';
import { OperatorError } from './operator-error.ts';
import { soundPages } from './soundness.ts';

export interface BackupOptions {
  readonly passphrase: string;
  /** With none, every game. */
  readonly games: readonly string[];
  onGame?(game: GameSummary): void;
}

async function secretOf({ store }: Deployment, masterKey: string, id: string): Promise<Uint8Array> {
  const [first] = await store.ledger.get([{ game: id, seq: 0 }]);
  try {
    return unwrapSecret(masterKey, id, first?.secret as Uint8Array);
  } catch {
    throw new OperatorError(`The secret of game ${id} does not open with this master key.`);
  }
}

async function* savedGames(from: Deployment, { games, onGame }: BackupOptions): AsyncGenerator<SavedGame> {
  const { store } = from;
  const masterKey = await from.masterKey();
  const linked = await channelsByGame(store);
  for await (const { id, name } of chooseGames(store, games)) {
    const secret = await secretOf(from, masterKey, id);
    // The rows come before the size, so that while play goes on no webhook's cursor is saved ahead of its game.
    const rows = await collect(store.ops.list(id));
    const entries = await storedSize(store, id);
    const channels = linked.get(id) ?? [];
    const game = { id, name, entries, secret, rows, channels, pages: store.ledger.read(id, 0, entries - 1) };
    yield { ...game, pages: soundPages(game) };
    onGame?.({ id, name, entries });
  }
}

/** The bytes of a backup. Games are read as the bytes are taken, so any size fits in memory. */
export const backup = (from: Deployment, options: BackupOptions): Promise<AsyncIterable<Uint8Array>> =>
  encryptText(writeGames(savedGames(from, options), new Date()), options.passphrase);
