import { randomBytes } from 'node:crypto';

/** A JSON value, and perhaps some bytes, under a game and a name. */
export interface Row<T = unknown> {
  readonly name: string;
  readonly value: T;
  readonly bytes?: Uint8Array;
  /** New at every write: give it to `replace`. */
  readonly tag: string;
}

export type NewRow<T = unknown> = Omit<Row<T>, 'tag'>;

export interface RowRange {
  /** Only names that start with this. Names are ASCII. */
  readonly prefix?: string;
  /** The first and last of them wanted, without the prefix. */
  readonly from?: string;
  readonly to?: string;
  readonly descending?: boolean;
  readonly limit?: number;
}

/** The `views` and `ops` tables. Every read is consistent. */
export interface RowTable {
  get<T>(game: string, name: string): Promise<Row<T> | undefined>;
  list<T>(game: string, range?: RowRange): AsyncIterable<readonly Row<T>[]>;
  put(game: string, row: NewRow): Promise<void>;
  /**
   * Writes only if the row still has `tag`, or with no tag, is absent. Gives the row as written, or undefined if
   * another writer came first. A write that is sent twice counts as the one write that it is.
   */
  replace<T>(game: string, row: NewRow<T>, tag: string | undefined): Promise<Row<T> | undefined>;
  delete(game: string, name: string): Promise<void>;
}

export const newTag = (): string => randomBytes(9).toString('base64url');

/** Deletes every row of a game. */
export async function clearRows(table: RowTable, game: string): Promise<void> {
  for await (const rows of table.list(game)) {
    for (const { name } of rows) await table.delete(game, name);
  }
}
