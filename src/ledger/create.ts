import { createHmac, randomBytes } from 'node:crypto';
import { loadBls } from '../core/proof/bls.ts';
import { toHex, utf8 } from '../core/proof/bytes.ts';
import { verifierKey } from '../core/proof/checkpoint.ts';
import { gameId } from '../core/proof/entry.ts';
import { gameLink, joinLink } from '../core/proof/link.ts';
import { prepareCreation } from '../input/creation.ts';
import type { Item } from '../store/items.ts';
import { type Credential, requireOperator } from './access.ts';
import { enlist } from './directory.ts';
import { draft } from './draft.ts';
import { EMPTY } from './head.ts';
import { fingerprintsOf, firstOfRequest } from './idempotency.ts';
import { gameKeys } from './keys.ts';
import type { Ledger } from './ledger.ts';
import { derive, wrapSecret } from './secrets.ts';

export interface Created {
  readonly id: string;
  /** The first GM's. */
  readonly token: string;
  readonly joinLink: string;
  readonly link: string;
}

/** With an idempotency key the secret follows from it, so that a retry finds the same game. */
function newSecret(masterKey: string, idempotencyKey: string | undefined): Uint8Array {
  if (idempotencyKey === undefined) return randomBytes(32);
  return createHmac('sha256', derive(utf8(masterKey), 'create'))
    .update(idempotencyKey)
    .digest();
}

/** Makes a game's keys and its entry 0. Throws `Refusal` or `Problem`. */
export async function createGame(
  ledger: Ledger,
  { credential, body, idempotencyKey }: { credential: Credential; body: unknown; idempotencyKey?: string },
): Promise<Created> {
  requireOperator(ledger, credential);
  const command = prepareCreation(body);
  const secret = newSecret(ledger.masterKey, idempotencyKey);
  const keys = gameKeys(secret);
  const bls = await loadBls();
  const diceKey = bls.publicKey(keys.dice);
  const id = gameId(diceKey, keys.log.publicKey);
  const fingerprints = fingerprintsOf(keys, idempotencyKey, body);
  const first = draft(
    { ...EMPTY, id, keys },
    { command, seat: 1 },
    {
      bls,
      now: ledger.now(),
      beside: { request: fingerprints.request, secret: wrapSecret(ledger.masterKey, id, secret) },
      founding: { game: id, keys: { dice: toHex(diceKey), log: verifierKey(id, keys.log.publicKey) } },
    },
  );

  await enlist(ledger.store, id);
  if (await ledger.store.ledger.append(id, first.item)) {
    ledger.games.remember(first.game);
  } else if (idempotencyKey !== undefined) {
    // Without a key the id is new, so only this same put, repeated by the SDK, can have come first.
    const [existing] = await ledger.store.ledger.get([{ game: id, seq: 0 }]);
    firstOfRequest([existing as Item], fingerprints);
  }
  ledger.onAppend?.(id, 0);
  const token = keys.token({ seat: 1, since: 0 });
  return { id, token, joinLink: joinLink(ledger.publicUrl, id, token), link: gameLink(ledger.publicUrl, id) };
}
