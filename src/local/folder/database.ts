import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { type Connection, connect } from '../../store/sqlite/connection.ts';
import { createTables, schemaVersion } from '../../store/sqlite/schema.ts';
import { openStore } from '../../store/sqlite/store.ts';
import type { Store } from '../../store/store.ts';

export interface Database {
  readonly connection: Connection;
  readonly store: Store;
}

export async function openDatabase(file: string): Promise<Database> {
  const connection = await connect(file);
  return { connection, store: openStore(connection) };
}

/** Makes the file and its tables, or whichever of them is not there yet. Only its owner can read it. */
export async function createDatabase(file: string): Promise<Database> {
  if (!existsSync(file)) await writeFile(file, '', { flag: 'wx', mode: 0o600 });
  const database = await openDatabase(file);
  return closingOnError(database, async ({ connection }) => {
    if ((await schemaVersion(connection)) === 0) await createTables(connection);
    return database;
  });
}

export async function closingOnError<T>(database: Database, task: (database: Database) => Promise<T>): Promise<T> {
  try {
    return await task(database);
  } catch (error) {
    await database.connection.close();
    throw error;
  }
}
