import { createHash } from 'node:crypto';
import type { Entry } from '../core/proof/entry.ts';
import type { Item } from '../store/items.ts';
import { collect } from '../store/pages.ts';
import type { RowTable } from '../store/rows.ts';
import type { Store } from '../store/store.ts';
import { pacer } from './pace.ts';

/**
 * Which entries may have a given key. Each entry has a print of its key and sender, in the order of the log, so a game
 * in memory tells that a key is new with no request. A snapshot holds only the prints since the last whole block, and
 * a digest of the rest. Those are rows of `views`, believed only if they give that digest, and else read from the ledger.
 */
export interface KeyIndex {
  /** How many blocks from the start are left out, and their digest. */
  readonly left: number;
  readonly digest: string;
  readonly blocks: readonly string[];
  /** The prints after the last whole block. */
  readonly open: string;
}

export const NO_KEYS: KeyIndex = { left: 0, digest: '', blocks: [], open: '' };

/** In characters of 6 bits. In a full game, one new key in 270,000 looks like an old one, which costs it a read. */
const PRINT = 6;
const NO_PRINT = '.'.repeat(PRINT);
/** In entries: a multiple of the snapshots' spacing, and a row of 3 KB. Halving it doubles the rows to read. */
const BLOCK = 512;
const PREFIX = 'keys#';

function printOf(key: Uint8Array, sender: number): string {
  const bytes = Buffer.from(key.subarray(0, 6));
  bytes.writeInt32BE(bytes.readInt32BE() ^ sender);
  return bytes.toString('base64url').slice(0, PRINT);
}

const chained = (digest: string, block: string): string =>
  createHash('sha256').update(digest).update(block).digest('base64url');

/** A key belongs to the seat that sent it, which may be a bot. */
export function noteKey(index: KeyIndex, { seat, via = seat }: Pick<Entry, 'seat' | 'via'>, { key }: Item): KeyIndex {
  const open = index.open + (key ? printOf(key, via) : NO_PRINT);
  return open.length < BLOCK * PRINT ? { ...index, open } : { ...index, blocks: [...index.blocks, open], open: '' };
}

/** The index as a snapshot holds it. */
export const withoutBlocks = ({ left, digest, blocks, open }: KeyIndex): KeyIndex => ({
  left: left + blocks.length,
  digest: blocks.reduce(chained, digest),
  blocks: [],
  open,
});

const padded = (block: number): string => String(block).padStart(4, '0');

/** Stores a block that has just become whole. */
export async function writeLastBlock(views: RowTable, game: string, { left, blocks, open }: KeyIndex): Promise<void> {
  if (open !== '' || blocks.length === 0) return;
  await views.put(game, { name: PREFIX + padded(left + blocks.length - 1), value: blocks.at(-1) });
}

/** The first `count` blocks: those that are known, and the rest from the ledger. */
async function fromLedger(store: Store, game: string, known: readonly string[], count: number): Promise<string[]> {
  let index = { ...NO_KEYS, blocks: known };
  const pace = pacer();
  for await (const page of store.ledger.read(game, known.length * BLOCK, count * BLOCK - 1)) {
    await pace();
    for (const item of page) index = noteKey(index, JSON.parse(item.entry), item);
  }
  return [...index.blocks];
}

/** The same index with no block left out: one request, unless the rows are missing or of another history. */
export async function wholeIndex(store: Store, game: string, index: KeyIndex): Promise<KeyIndex> {
  const { left, digest } = index;
  const rows = await collect(store.views.list(game, { prefix: PREFIX, to: padded(left - 1) }));
  const gap = rows.findIndex(({ name }, block) => name !== PREFIX + padded(block));
  const stored = rows.slice(0, gap < 0 ? undefined : gap).map(({ value }) => String(value));
  const mended = stored.length < left ? await fromLedger(store, game, stored, left) : stored;
  const older = mended.reduce(chained, '') === digest ? mended : await fromLedger(store, game, [], left);
  return { ...NO_KEYS, blocks: [...older, ...index.blocks], open: index.open };
}

/** The entries that one of `senders` may have made with one of `keys`, in order. The index must be whole. */
export function seqsLike(index: KeyIndex, keys: readonly Uint8Array[], senders: readonly number[]): number[] {
  if (index.left > 0) throw new Error('The key index was asked before it was whole.');
  const prints = keys.flatMap((key) => senders.map((sender) => printOf(key, sender)));
  const seqs = new Set<number>();
  for (const [number, block] of [...index.blocks, index.open].entries()) {
    for (const print of prints) {
      for (let at = block.indexOf(print); at >= 0; at = block.indexOf(print, at + 1)) {
        if (at % PRINT === 0) seqs.add(number * BLOCK + at / PRINT);
      }
    }
  }
  return [...seqs].sort((a, b) => a - b);
}
