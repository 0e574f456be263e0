import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '../../src/store/sqlite/connection.ts';
import { deleteEntries } from '../../src/store/sqlite/purge.ts';
import { createTables } from '../../src/store/sqlite/schema.ts';
import { openStore } from '../../src/store/sqlite/store.ts';

/** An empty database behind each adapter. Each has `adapter`, `store`, `deleteEntries` and `close`. */

export const ADAPTERS = ['sqlite', 'dynamodb'];

async function openSqlite() {
  const folder = mkdtempSync(join(tmpdir(), 'casting-ledger-test-'));
  const file = join(folder, 'ledger.db');
  const connection = await connect(file);
  await createTables(connection);
  return {
    file,
    connection,
    store: openStore(connection),
    deleteEntries: (game) => deleteEntries(connection, game),
    close: () => connection.close().then(() => rmSync(folder, { recursive: true, force: true })),
  };
}

/** The SDK takes a second to load, so only the tests that use it do. */
const openDynalite = async () => (await import('./dynalite.ts')).openDynalite();

export const openDatabase = async (adapter = 'sqlite') => ({
  adapter,
  ...(await { sqlite: openSqlite, dynamodb: openDynalite }[adapter]()),
});
