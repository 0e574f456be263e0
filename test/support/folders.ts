import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import { afterAll } from 'vitest';
import { gameIds } from '../../src/ledger/directory.ts';
import { openDataFolder } from '../../src/local/folder/open.ts';
import { collect } from '../../src/store/pages.ts';
import { releases } from '../golden/releases.ts';

const release1 = releases().find(({ version }) => version === '1.0.0');

/** The game in the data folder that release 1.0.0 left. */
export const OLD_GAME = release1.read('small.facts.json');

/** Folders that are removed after the file. Call it at the file's top level. */
export function scratchFolders() {
  const top = mkdtempSync(join(tmpdir(), 'casting-ledger-test-'));
  afterAll(() => rmSync(top, { recursive: true, force: true }));
  let count = 0;
  const unused = () => join(top, String(count++));
  const copyOf = (source) => {
    const folder = unused();
    cpSync(source, folder, { recursive: true });
    return folder;
  };
  return { unused, copyOf, oldFolder: () => copyOf(release1.path('data-folder')) };
}

/** A digest of each file that holds data, by its path. Locks, diaries and empty logs hold none. */
export function filesOf(folder) {
  const digest = (name) =>
    createHash('sha256')
      .update(readFileSync(join(folder, name)))
      .digest('hex');
  const names = readdirSync(folder, { recursive: true }).filter((name) => {
    const stats = statSync(join(folder, name));
    return (
      stats.isFile() && !/(lock|LOCK|LOG|LOG\.old|-shm)$/.test(name) && !(name.endsWith('-wal') && stats.size === 0)
    );
  });
  return Object.fromEntries(names.map((name) => [name, digest(name)]));
}

export async function withFolder(folder, access, task = () => {}) {
  const data = await openDataFolder(folder, access);
  try {
    return await task(data);
  } finally {
    await data.close();
  }
}

/** Every entry of a store, by game. */
export async function entriesIn({ store }) {
  const games = {};
  for await (const id of gameIds(store))
    games[id] = (await collect(store.ledger.read(id, 0))).map(({ entry }) => JSON.parse(entry));
  return games;
}

/** Changes a database as a failing disk might, past the triggers that guard it. */
export function spoil(file, sql) {
  const database = new Database(file);
  database.exec(
    `DROP TRIGGER IF EXISTS no_update; DROP TRIGGER IF EXISTS no_delete; ${sql}; PRAGMA wal_checkpoint(TRUNCATE)`,
  );
  database.close();
}
