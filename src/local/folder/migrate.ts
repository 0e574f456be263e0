import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { viewProjectors } from '../../jobs/views.ts';
import { enlist, gameIds } from '../../ledger/directory.ts';
import { type OnProgress, storedSize } from '../../operator/deployment.ts';
import { type Damage, damageOf } from '../../operator/operator-error.ts';
import { readThrough } from '../../operator/soundness.ts';
import { fromAttributes, rowOf } from '../../store/dynamodb/attributes.ts';
import { fileFaults } from '../../store/sqlite/schema.ts';
import type { Store } from '../../store/store.ts';
import { SetupError } from '../setup-error.ts';
import { closingOnError, createDatabase, type Database } from './database.ts';
import { filesIn, syncFolder } from './files.ts';
import { checkKeysFit, type Keys } from './keys.ts';
import { type OldTables, openOldTables } from './old-tables.ts';

export interface Migration {
  readonly games: number;
  readonly entries: number;
  /** The games that were damaged already. They are copied as they are. */
  readonly damaged: readonly (Damage & { readonly id: string })[];
}

const differs = (what: string): SetupError =>
  new SetupError(
    `The migration was given up, since ${what}. The disk may be failing. The old tables are as they were.`,
  );

/** Reads each page back from the file before it goes on. */
async function copyRecords(old: OldTables, store: Store, onEntries: (count: number) => void): Promise<void> {
  for await (const page of old.pages('ops')) {
    const copy = async (game: string, { name, value, bytes }: ReturnType<typeof rowOf>): Promise<void> => {
      await store.ops.put(game, { name, value, bytes });
      const back = await store.ops.get(game, name);
      if (!isDeepStrictEqual([back?.value, back?.bytes], [value, bytes])) throw differs('a row did not read back');
    };
    await Promise.all(page.map((record) => copy(record.game?.S as string, rowOf(record))));
  }
  for await (const page of old.pages('ledger')) {
    const items = page.map(fromAttributes);
    const places = items.map(({ seq }, index) => ({ game: page[index]?.game?.S as string, seq }));
    await Promise.all([
      ...items.map((item, index) => store.ledger.append(places[index]?.game as string, item)),
      // A game whose row in the list was lost would be left out of every check and backup.
      ...places.filter(({ seq }) => seq === 0).map(({ game }) => enlist(store, game)),
    ]);
    if (!isDeepStrictEqual(await store.ledger.get(places), items)) throw differs('an entry did not read back');
    onEntries(items.length);
  }
}

/** Fills a database from the folder's old tables, checks it, and makes its views. */
async function fill(
  database: Database,
  old: OldTables,
  keys: Keys,
  folder: string,
  onProgress?: OnProgress,
): Promise<Migration> {
  const entries = await old.count('ledger');
  // Each entry is copied, checked, and then read by each projector.
  const passes = 2 + viewProjectors(database.store).length;
  let steps = 0;
  const onEntries = (count: number): void => {
    steps += count;
    onProgress?.(Math.min(entries, Math.floor(steps / passes)), entries);
  };
  const { ledger } = database.store;
  const read: typeof ledger.read = async function* (...range) {
    for await (const page of ledger.read(...range)) {
      onEntries(page.length);
      yield page;
    }
  };
  const store = { ...database.store, ledger: { ...ledger, read } };

  await copyRecords(old, store, onEntries);
  await checkKeysFit(store, keys, filesIn(folder).keys);
  const damaged: (Damage & { id: string })[] = [];
  let games = 0;
  for await (const id of gameIds(store)) {
    if ((await storedSize(database.store, id)) === 0) continue;
    games += 1;
    try {
      await readThrough(store, keys.masterKey, id);
      for (const projector of viewProjectors(store)) await projector.catchUp(id);
    } catch (error) {
      damaged.push({ id, ...damageOf(error) });
    }
  }
  const [fault] = await fileFaults(database.connection);
  if (fault) throw differs(`the new file is not sound (${fault})`);
  await old.checkUntouched();
  return { games, entries, damaged };
}

/** The old tables are only read. `scratch` is a folder for the copy of them that LevelDB works on. */
async function convert(
  folder: string,
  keys: Keys,
  scratch: string,
  file: string,
  onProgress?: OnProgress,
): Promise<Database & { migration: Migration }> {
  const old = await openOldTables(filesIn(folder).tables, join(scratch, 'tables'));
  try {
    return await closingOnError(await createDatabase(file), async (database) => ({
      ...database,
      migration: await fill(database, old, keys, folder, onProgress),
    }));
  } finally {
    await old.close();
  }
}

/**
 * Moves a folder of release 1.0.0 to SQLite. One rename decides it: while `tables` is a folder, the games are there and
 * any `ledger.db` beside `migrating` is unfinished; once it is not, they are in `ledger.db`. Call it with the lock held.
 */
export async function migrate(
  folder: string,
  keys: Keys,
  onProgress?: OnProgress,
): Promise<Database & { migration: Migration }> {
  const { database, log, logIndex, migrating, tables, retired } = filesIn(folder);
  const clearAway = async (): Promise<void> => {
    for (const file of [logIndex, log, database]) await rm(file, { force: true });
    await syncFolder(folder);
    await rm(migrating, { recursive: true, force: true });
  };
  await clearAway();
  await mkdir(migrating);
  await syncFolder(folder);
  const converted = await convert(folder, keys, migrating, database, onProgress).catch(async (error: unknown) => {
    // Gives the room back, if it can. The next start would too.
    await clearAway().catch(() => {});
    throw error;
  });
  return closingOnError(converted, async () => {
    await syncFolder(folder);
    await rename(tables, retired);
    return converted;
  });
}

/** The same games in a temporary database, for a command that only reads and must leave the folder as it is. */
export async function previewMigration(folder: string, keys: Keys, onProgress?: OnProgress): Promise<Database> {
  const scratch = await mkdtemp(join(tmpdir(), 'casting-ledger-'));
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const { connection, store } = await convert(folder, keys, scratch, join(scratch, 'ledger.db'), onProgress);
  return { connection, store };
}
