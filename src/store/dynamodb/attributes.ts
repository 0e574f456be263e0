import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import { concat, fromHex, toHex } from '../../core/proof/bytes.ts';
import { type Item, splitNodes } from '../items.ts';
import type { Row } from '../rows.ts';

/** Items and rows as DynamoDB holds them. Names are billed too, so they are short. */

export type Attributes = Record<string, AttributeValue>;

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
    restored: item.restored && { S: item.restored },
    clock: item.clock && { S: item.clock },
  };
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value)) as Attributes;
}

export function fromAttributes(attributes: Attributes): Item {
  const { seq, entry, pin, nodes, nonce, key, req, note, salt, sealed, secret, restored, clock } = attributes;
  return {
    seq: Number(seq?.N),
    entry: entry?.S as string,
    pin: pin?.S as string,
    nodes: splitNodes(nodes?.B),
    nonce: nonce?.B as Uint8Array,
    key: key?.B,
    request: req?.B,
    note: note?.S === undefined ? undefined : { salt: toHex(salt?.B as Uint8Array), text: note.S },
    sealed: sealed?.B,
    secret: secret?.B,
    restored: restored?.S,
    clock: clock?.S,
  };
}

export function rowOf<T>({ name, value, bytes, tag }: Attributes): Row<T> {
  return { name: name?.S as string, value: JSON.parse(value?.S ?? 'null'), bytes: bytes?.B, tag: tag?.S as string };
}
