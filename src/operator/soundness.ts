import { concat, sameBytes, utf8 } from '../core/proof/bytes.ts';
import { verifierKey } from '../core/proof/checkpoint.ts';
import { VERSION } from '../core/proof/entry.ts';
import { pinOf } from '../core/proof/link.ts';
import { appendLeaf, type Frontier, leafHash, rootOf } from '../core/proof/tree.ts';
import { entryOf } from '../ledger/head.ts';
import { gameKeys } from '../ledger/keys.ts';
import type { Item } from '../store/items.ts';
import type { SavedGame } from './backup-format.ts';
import { OperatorError } from './operator-error.ts';

/**
 * Passes on a game's pages, and throws at the first item that a server could not serve: one out of order, changed
 * since it was pinned, of a newer version, or not of the game that the secret belongs to. It replays no rule.
 */
export async function* soundPages({ id, entries, secret, pages }: SavedGame): AsyncGenerator<readonly Item[]> {
  const fault = (what: string): OperatorError => new OperatorError(`Game ${id} ${what}.`);
  let frontier: Frontier = [];
  let seq = 0;
  for await (const page of pages) {
    for (const item of page) {
      if (item.seq !== seq) throw fault(`lacks entry ${seq}`);
      const grown = appendLeaf(frontier, seq, leafHash(utf8(item.entry)));
      frontier = grown.frontier;
      if (item.pin !== pinOf(rootOf(frontier)) || !sameBytes(concat(...item.nodes), concat(...grown.nodes))) {
        throw fault(`is damaged at entry ${seq}`);
      }
      const { v, game, keys } = entryOf(item);
      if (v > VERSION) throw fault('needs a newer casting-ledger');
      if (seq === 0 && (game !== id || keys?.log !== verifierKey(id, gameKeys(secret).log.publicKey))) {
        throw fault('has a secret that is not its own');
      }
      seq += 1;
    }
    yield page;
  }
  if (seq < entries) throw fault(`lacks entry ${seq}`);
}
