import { StoreDamage } from '../errors.ts';
import type { Connection } from './connection.ts';
import { asBlobs, type Column, textOf } from './records.ts';

/** Kept as the file's `user_version`, which is 0 until the tables are made. */
export const SCHEMA_VERSION = 1;

const rows = (table: string): string => `
  CREATE TABLE ${table} (
    game TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, bytes BLOB, tag TEXT NOT NULL, crc INTEGER NOT NULL,
    UNIQUE (game, name)
  )`;

const REFUSE = "BEGIN SELECT RAISE(ABORT, 'A stored entry cannot be changed.'); END";

const SCHEMA = [
  `CREATE TABLE ledger (
    game TEXT NOT NULL, seq INTEGER NOT NULL, entry TEXT NOT NULL, pin TEXT NOT NULL, nodes BLOB, nonce BLOB,
    key BLOB, request BLOB, note TEXT, salt TEXT, sealed BLOB, secret BLOB, restored TEXT, clock TEXT,
    crc INTEGER NOT NULL, UNIQUE (game, seq)
  )`,
  rows('views'),
  rows('ops'),
  // Names a game only inside the transaction that purges it.
  'CREATE TABLE purging (game TEXT NOT NULL)',
  `CREATE TRIGGER no_update BEFORE UPDATE ON ledger ${REFUSE}`,
  `CREATE TRIGGER no_delete BEFORE DELETE ON ledger WHEN OLD.game NOT IN (SELECT game FROM purging) ${REFUSE}`,
  // INSERT OR REPLACE would delete a row without firing the trigger above.
  `CREATE TRIGGER no_replace BEFORE INSERT ON ledger
    WHEN EXISTS (SELECT 1 FROM ledger WHERE game = NEW.game AND seq = NEW.seq)
      OR EXISTS (SELECT 1 FROM ledger WHERE rowid = NEW.rowid) ${REFUSE}`,
  `PRAGMA user_version = ${SCHEMA_VERSION}`,
];

export async function schemaVersion(connection: Connection): Promise<number> {
  const [[version] = [0]] = await connection.read<[number]>('PRAGMA user_version');
  return version;
}

export async function createTables(connection: Connection): Promise<void> {
  await connection.write(SCHEMA.map((sql) => [sql]));
}

/** Throws unless each table is there and its first record can be reached. It costs the same at any size. */
export async function probeTables(connection: Connection): Promise<void> {
  for (const table of ['ledger', 'views', 'ops']) await connection.read(`SELECT rowid FROM ${table} LIMIT 1`);
}

/** What SQLite finds wrong with the file's pages and indexes. It reads all of them, and nothing else runs meanwhile. */
export async function fileFaults(connection: Connection): Promise<string[]> {
  try {
    const found = await connection.read<[Column]>(
      `SELECT ${asBlobs(['integrity_check'])} FROM pragma_integrity_check(10)`,
    );
    return found.map(([text]) => textOf(text) ?? '').filter((text) => text !== 'ok');
  } catch (error) {
    if (error instanceof StoreDamage) return [error.message];
    throw error;
  }
}
