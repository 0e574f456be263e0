import { open, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** What a data folder holds. */
export const filesIn = (folder: string) =>
  ({
    keys: join(folder, 'keys.json'),
    database: join(folder, 'ledger.db'),
    /** SQLite's log of the latest writes, and its index of that log. */
    log: join(folder, 'ledger.db-wal'),
    logIndex: join(folder, 'ledger.db-shm'),
    lock: join(folder, 'lock'),
    copies: join(folder, 'copies'),
    /** The folder in which release 1.0.0 keeps its tables. Here it is a file, which stops that release. */
    tables: join(folder, 'tables'),
    /** Those tables, once they have been migrated. */
    retired: join(folder, 'tables-1.0.0'),
    /** There from the start of a migration to its end. */
    migrating: join(folder, 'migrating'),
  }) as const;

/** Waits until the names in a folder are on the disk. Windows has no way to ask for that. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

/** The file is on the disk, whole, or not there at all. */
export async function writeDurably(file: string, text: string): Promise<void> {
  await writeFile(`${file}.new`, text, { mode: 0o600, flush: true });
  await rename(`${file}.new`, file);
  await syncFolder(dirname(file));
}

const NOTICE = `The games of this folder are in ledger.db.
This file keeps casting-ledger 1.0.0 from starting here, since it would play on from an earlier point. Leave it in place.
`;

export const barRelease1 = (folder: string): Promise<void> => writeDurably(filesIn(folder).tables, NOTICE);
