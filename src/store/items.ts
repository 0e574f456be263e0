import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import { concat, fromHex, toHex } from '../core/proof/bytes.ts';
import type { Note } from '../core/proof/entry.ts';
import type { Attributes } from './pages.ts';

/** One entry as the `ledger` table holds it. Only `entry` is hashed. Names are billed too, so they are short. */
export interface Item {
  readonly seq: number;
  /** The entry's canonical JSON. */
  readonly entry: string;
  /** The pin of its link. */
  readonly pin: string;
  /** The inner nodes of the tree that it completes, from level 1 up. */
  readonly nodes: readonly Uint8Array[];
  /** Random for each attempt, so that a writer can tell its own put from another's. */
  readonly nonce: Uint8Array;
  /** HMACs of the idempotency key and of the request that came with it. */
  readonly key?: Uint8Array;
  readonly request?: Uint8Array;
  readonly note?: Note;
  /** A secret roll's command, salt and dice, encrypted with a key of the game's. */
  readonly sealed?: Uint8Array;
  /** On entry 0: the game's secret, encrypted with the master key. */
  readonly secret?: Uint8Array;
}

const binary = (bytes: Uint8Array | undefined): AttributeValue | undefined =>
  bytes?.length ? { B: bytes } : undefined;

export function toAttributes(game: string, item: Item): Attributes {
  const attributes = {
    game: { S: game },
    seq: { N: String(item.seq) },
    entry: { S: item.entry },
    pin: { S: item.pin },
    nodes: binary(concat(...item.nodes)),
    nonce: binary(item.nonce),
    key: binary(item.key),
    req: binary(item.request),
    note: item.note && { S: item.note.text },
    salt: item.note && binary(fromHex(item.note.salt)),
    sealed: binary(item.sealed),
    secret: binary(item.secret),
  };
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value)) as Attributes;
}

export function fromAttributes({
  seq,
  entry,
  pin,
  nodes,
  nonce,
  key,
  req,
  note,
  salt,
  sealed,
  secret,
}: Attributes): Item {
  const packed = nodes?.B ?? new Uint8Array();
  return {
    seq: Number(seq?.N),
    entry: entry?.S as string,
    pin: pin?.S as string,
    nodes: Array.from({ length: packed.length / 32 }, (_, index) => packed.subarray(index * 32, index * 32 + 32)),
    nonce: nonce?.B as Uint8Array,
    key: key?.B,
    request: req?.B,
    note: note?.S === undefined ? undefined : { salt: toHex(salt?.B as Uint8Array), text: note.S },
    sealed: sealed?.B,
    secret: secret?.B,
  };
}
