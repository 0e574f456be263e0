import { crc32 } from 'node:zlib';
import type { Connection, Value } from './connection.ts';

/** What the three tables share: a checksum on each record, since SQLite keeps none, and reading by pages. */

/** A column as it is read: see `Connection.read`. */
export type Column = ArrayBuffer | null;

export const asBlobs = (columns: readonly string[]): string => columns.map((name) => `CAST(${name} AS BLOB)`).join();

export const bytesOf = (column: Column | undefined): Uint8Array | undefined =>
  column ? new Uint8Array(column) : undefined;

export const textOf = (column: Column | undefined): string | undefined =>
  column ? Buffer.from(column).toString() : undefined;

/** It covers the key too, so that a record which a damaged index leads to is not taken for another. */
export function checksum(game: string, key: string | number, columns: readonly (Value | Column)[]): number {
  const parts = columns.map((column) => (column instanceof ArrayBuffer ? new Uint8Array(column) : column));
  let crc = crc32(`${game} ${key} ${parts.map((part) => (part === null ? '' : Buffer.byteLength(part as string)))}`);
  // Node gives 0 for an empty buffer, whatever came before it.
  for (const part of parts as (string | Uint8Array | null)[]) if (part?.length) crc = crc32(part, crc);
  return crc;
}

/** A page is read, and mostly folded, in one go. These bound its memory, and keep other requests' wait to about 10 ms. */
const PAGE_RECORDS = 64;
const PAGE_BYTES = 1_000_000;

export interface Range<Key> {
  readonly table: string;
  readonly game: string;
  /** The column that orders a game's records, and how to select it. */
  readonly key: { readonly name: string; readonly selected: string; parse(column: unknown): Key };
  /** The columns that can be large. */
  readonly large: readonly string[];
  readonly select: string;
  readonly from: Key;
  readonly to: Key;
  readonly descending?: boolean;
  readonly limit?: number;
}

/** Each page is two queries: the sizes of the next records, which SQLite knows without reading them, and those that fit. */
export async function* pagesOf<Columns, Key extends string | number>(
  connection: Connection,
  { table, game, key, large, select, from, to, descending = false, limit = Infinity }: Range<Key>,
): AsyncGenerator<Columns[]> {
  const size = large.map((name) => `coalesce(octet_length(${name}), 0)`).join(' + ');
  const within = `FROM ${table} WHERE game = ? AND ${key.name} BETWEEN ? AND ?
    ORDER BY ${key.name} ${descending ? 'DESC' : 'ASC'} LIMIT ?`;
  const between = (first: Key, last: Key): Value[] => (descending ? [game, last, first] : [game, first, last]);
  const end = descending ? from : to;
  let next: Key | undefined = descending ? to : from;
  for (let left = limit; next !== undefined && left > 0; ) {
    const most = Math.min(left, PAGE_RECORDS);
    // One more than a page, which tells where the next one starts.
    const sizes: [unknown, number][] = await connection.read(`SELECT ${key.selected}, ${size} ${within}`, [
      ...between(next, end),
      most + 1,
    ]);
    let count = 0;
    for (let bytes = 0; count < Math.min(most, sizes.length) && bytes < PAGE_BYTES; count++) {
      bytes += sizes[count]?.[1] as number;
    }
    if (count === 0) return;
    const last = key.parse(sizes[count - 1]?.[0]);
    const first = key.parse(sizes[0]?.[0]);
    const page = await connection.read<Columns>(`SELECT ${select} ${within}`, [
      ...between(first, last),
      left === Infinity ? -1 : left,
    ]);
    if (page.length > 0) yield page;
    left -= page.length;
    next = sizes[count] && key.parse(sizes[count]?.[0]);
  }
}
