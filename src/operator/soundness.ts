import { concat, sameBytes, utf8 } from '../core/proof/bytes.ts';
import { verifierKey } from '../core/proof/checkpoint.ts';
import { VERSION } from '../core/proof/entry.ts';
import { pinOf } from '../core/proof/link.ts';
import { appendLeaf, type Frontier, leafHash, rootOf } from '../core/proof/tree.ts';
import { entryOf } from '../ledger/head.ts';
import { gameKeys } from '../ledger/keys.ts';
import { unwrapSecret } from '../ledger/secrets.ts';
import type { Item } from '../store/items.ts';
import type { Store } from '../store/store.ts';
import type { SavedGame } from './backup-format.ts';
import { GameDamage, inGame, OperatorError } from './operator-error.ts';

/**
 * Passes on a game's pages, and throws at the first item that a server could not serve: one out of order, changed
 * since it was pinned, of a newer version, or not of the game that the secret belongs to. It replays no rule.
 */
export async function* soundPages(
  game: Pick<SavedGame, 'id' | 'entries' | 'secret' | 'pages'>,
): AsyncGenerator<readonly Item[]> {
  const { id, entries, secret, pages } = game;
  let frontier: Frontier = [];
  let seq = 0;
  const fault = (what: string): GameDamage => new GameDamage(id, `Entry ${seq} ${what}.`, seq);
  try {
    for await (const page of pages) {
      for (const item of page) {
        if (item.seq !== seq) throw fault('is missing');
        const grown = appendLeaf(frontier, seq, leafHash(utf8(item.entry)));
        frontier = grown.frontier;
        if (item.pin !== pinOf(rootOf(frontier)) || !sameBytes(concat(...item.nodes), concat(...grown.nodes))) {
          throw fault('is not what it was when it was pinned');
        }
        const { v, game, keys } = entryOf(item);
        if (v > VERSION) throw new OperatorError(`Game ${id} needs a newer casting-ledger.`);
        if (seq === 0 && (game !== id || keys?.log !== verifierKey(id, gameKeys(secret).log.publicKey))) {
          throw fault('has a secret that is not its own');
        }
        seq += 1;
      }
      yield page;
    }
  } catch (error) {
    throw inGame(id, error);
  }
  if (seq < entries) throw fault('is missing');
}

export async function secretOf(store: Store, masterKey: string, id: string): Promise<Uint8Array> {
  const [first] = await store.ledger.get([{ game: id, seq: 0 }]);
  if (!first) throw new GameDamage(id, 'Entry 0 is missing. If a restore or a purge was interrupted, run it again.', 0);
  try {
    return unwrapSecret(masterKey, id, first.secret as Uint8Array);
  } catch {
    throw new GameDamage(id, 'The secret in entry 0 does not open with this master key.', 0);
  }
}

/** Reads a stored game to its end, and throws if it is not sound. */
export async function readThrough(store: Store, masterKey: string, id: string): Promise<void> {
  const secret = await secretOf(store, masterKey, id);
  for await (const _ of soundPages({ id, entries: 1, secret, pages: store.ledger.read(id, 0) }));
}
