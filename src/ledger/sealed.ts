import type { OpenedRoll } from '../core/game/secret.ts';
import { utf8 } from '../core/proof/bytes.ts';
import type { Item } from '../store/items.ts';
import type { Game } from './games.ts';
import { decrypt, encrypt } from './secrets.ts';

const PURPOSE = 'secret-roll';

export function sealRoll({ keys }: Game, seq: number, opened: OpenedRoll): Uint8Array {
  return encrypt(keys.box(PURPOSE), utf8(JSON.stringify(opened)), String(seq));
}

/** What a secret roll's entry leaves out. Only `present` and a `reveal` may pass it on. */
export function unsealRoll({ keys }: Game, { seq, sealed }: Item): OpenedRoll | undefined {
  return sealed && JSON.parse(decrypt(keys.box(PURPOSE), sealed, String(seq)).toString());
}
