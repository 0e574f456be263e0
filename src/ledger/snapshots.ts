import { deflateSync, inflateSync } from 'node:zlib';
import { fromHex, toHex } from '../core/proof/bytes.ts';
import { collect } from '../store/pages.ts';
import type { RowTable } from '../store/rows.ts';
import type { Head } from './head.ts';
import { withoutBlocks, writeLastBlock } from './key-index.ts';

/** Any state is at most this many entries from a snapshot. Halving it doubles what snapshots cost to write and keep. */
export const SNAPSHOT_EVERY = 32;

/**
 * Raise the number with each edition, and when `Head` changes shape. An older server then finds no snapshot past the
 * entries that it can read, and this one passes over theirs until `rebuild` clears them.
 */
const PREFIX = 'snapshot2';

/** Leaves room in DynamoDB's 400 KB item. Only games full of long texts need a second part. */
const PART_BYTES = 380_000;

const padded = (seq: number): string => String(seq).padStart(6, '0');
const partName = (name: string, index: number): string => `part#${name}#${index}`;

export async function writeSnapshot(views: RowTable, game: string, head: Head): Promise<void> {
  await writeLastBlock(views, game, head.keyIndex);
  const stored = { ...head, frontier: head.frontier.map(toHex), keyIndex: withoutBlocks(head.keyIndex) };
  const packed = deflateSync(JSON.stringify(stored), { level: 3 });
  const parts = Math.ceil(packed.length / PART_BYTES);
  const name = `${PREFIX}#${padded(head.state.seq)}`;
  // The first part goes last, so that a snapshot is never found before it is whole.
  for (let index = parts - 1; index >= 0; index--) {
    const bytes = packed.subarray(index * PART_BYTES, (index + 1) * PART_BYTES);
    await views.put(game, { name: index === 0 ? name : partName(name, index), value: { parts }, bytes });
  }
}

function unpack(parts: readonly (Uint8Array | undefined)[]): Head | undefined {
  try {
    const stored = JSON.parse(inflateSync(Buffer.concat(parts as Uint8Array[])).toString());
    return { ...stored, frontier: stored.frontier.map(fromHex) };
  } catch {
    return undefined;
  }
}

/** The newest snapshot at or before `seq`. One that is missing or damaged only makes loading slower. */
export async function readSnapshot(views: RowTable, game: string, seq: number): Promise<Head | undefined> {
  if (seq < SNAPSHOT_EVERY - 1) return undefined;
  const range = { prefix: `${PREFIX}#`, to: padded(seq), descending: true, limit: 1 };
  const [row] = await collect(views.list<{ parts: number } | null>(game, range));
  if (!row) return undefined;
  const names = Array.from({ length: (row.value?.parts ?? 1) - 1 }, (_, index) => partName(row.name, index + 1));
  const rest = await Promise.all(names.map((name) => views.get(game, name)));
  return unpack([row, ...rest].map((part) => part?.bytes));
}
