import { createHash, randomBytes } from 'node:crypto';
import { canonical } from '../../src/core/proof/bytes.ts';
import { entryLeaf } from '../../src/core/proof/leaf.ts';
import { pinOf } from '../../src/core/proof/link.ts';
import { appendLeaf, rootOf } from '../../src/core/proof/tree.ts';
import { gameKeys } from '../../src/ledger/keys.ts';
import { wrapSecret } from '../../src/ledger/secrets.ts';
import { fromAttributes } from '../../src/store/dynamodb/attributes.ts';
import { gamesWithHoles, stoppedInAFight } from '../golden/edition-1.ts';
import { FROZEN } from '../golden/releases.ts';

/** Games of edition 1, put into a store under FROZEN.masterKey. Each comes back as its `id` and its `tokens` by seat. */

export async function storeFight({ store }) {
  const { id, tokens, tables } = stoppedInAFight();
  const bytes = (key, value) => (key === 'B' ? Buffer.from(value, 'base64') : value);
  for (const item of JSON.parse(JSON.stringify(tables.ledger), bytes))
    await store.ledger.append(id, fromAttributes(item));
  return { id, tokens };
}

export async function storeGameWithHole({ store }, name, stopBefore = '') {
  const { seed, exported, state } = gamesWithHoles()[name];
  const entries = exported.records.map(({ entry }) => entry);
  const [id, secret] = [entries[0].game, createHash('sha256').update(`secret ${seed}`).digest()];
  let edge = [];
  for (const entry of entries) {
    if (entry.command.type === stopBefore) break;
    const { seq } = entry;
    const { frontier, nodes } = appendLeaf(edge, seq, entryLeaf(entry));
    const item = { seq, entry: canonical(entry), pin: pinOf(rootOf(frontier)), nodes, nonce: randomBytes(16) };
    await store.ledger.append(id, seq === 0 ? { ...item, secret: wrapSecret(FROZEN.masterKey, id, secret) } : item);
    edge = frontier;
  }
  return { id, tokens: Object.fromEntries(state.seats.map((seat) => [seat.seat, gameKeys(secret).token(seat)])) };
}
