import type { Item } from './items.ts';

export interface Place {
  readonly game: string;
  readonly seq: number;
}

/** The append-only table. It has no way to update or delete. Every read is consistent. */
export interface LedgerTable {
  /** Puts the item, durably, if its place is free. False if it is taken, perhaps by this same put, sent twice. */
  append(game: string, item: Item): Promise<boolean>;
  /** The items from `from` to `to` inclusive, in pages of about 1 MB at most. With `to` below `from` there are none. */
  read(game: string, from: number, to?: number, options?: { descending?: boolean }): AsyncIterable<readonly Item[]>;
  /** The items at up to 100 distinct places, in their order; undefined where there is none. */
  get(places: readonly Place[]): Promise<(Item | undefined)[]>;
}
