import { existsSync, statSync } from 'node:fs';
import { access, constants, mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { gameIds } from '../../ledger/directory.ts';
import type { OnProgress } from '../../operator/deployment.ts';
import { StoreDamage, StoreFailure } from '../../store/errors.ts';
import { tryLock } from '../../store/sqlite/lock.ts';
import { probeTables, SCHEMA_VERSION, schemaVersion } from '../../store/sqlite/schema.ts';
import { SetupError } from '../setup-error.ts';
import { closingOnError, createDatabase, type Database, openDatabase } from './database.ts';
import { barRelease1, filesIn, syncFolder } from './files.ts';
import { checkKeysFit, type Keys, keysMissing, newKeys, readKeys, writeKeys } from './keys.ts';
import type { Migration } from './migrate.ts';

/**
 * What a command needs of a folder. `read` and `share` work beside a server, and `read` changes nothing.
 * `own` and `create` hold the folder's lock, and `create` makes the folder if there is none.
 */
export type Access = 'read' | 'share' | 'own' | 'create';

export interface DataFolder extends Database {
  readonly keys: Keys;
  /** Whether the keys were made just now. */
  readonly fresh: boolean;
  /** If the folder was one of release 1.0.0 until now. */
  readonly migration?: Migration;
  close(): Promise<void>;
}

type Opened = Omit<DataFolder, 'close'>;

/** `new` is also what a first start leaves that ends before it has made the keys. */
type Found = { readonly kind: 'new' } | { readonly kind: 'old' | 'current'; readonly keys: Keys };

function goBack(folder: string): string {
  const { copies } = filesIn(folder);
  const copy = existsSync(copies) ? `go back to a daily copy in ${copies}` : 'put back a copy of the folder';
  return `Nothing was changed. You can ${copy}, or restore a backup into a new folder.`;
}

/** Tells what a folder is from its files alone, before anything in it is opened for writing. */
async function inspect(folder: string): Promise<Found> {
  const files = filesIn(folder);
  const has = (name: keyof typeof files): boolean => existsSync(files[name]);
  const damaged = (cause: string): SetupError => new SetupError(`${cause}. ${goBack(folder)}`);

  if (has('tables') && statSync(files.tables).isDirectory()) {
    if (has('retired') || (has('database') && !has('migrating'))) {
      throw new SetupError(
        `${files.tables} holds tables of release 1.0.0, but this folder has moved on to ledger.db, and their games may differ. ` +
          'Move them to a new folder with a copy of keys.json; backup and restore can then bring their games here.',
      );
    }
    if (!has('keys')) throw keysMissing(files.keys);
    await (await import('./old-tables.ts')).checkOldFiles(files.tables);
    return { kind: 'old', keys: await readKeys(files.keys) };
  }
  const used = has('keys') || has('retired') || has('copies');
  if (!has('database')) {
    if (used || has('tables') || has('log'))
      throw damaged(`The games of ${folder} are missing: it has no ledger.db, and no tables of release 1.0.0`);
    return { kind: 'new' };
  }
  if (used && statSync(files.database).size === 0) throw damaged(`${files.database} is empty`);
  // SQLite makes the log before its index, and deletes it after.
  if (has('logIndex') && !has('log')) throw damaged(`${files.log}, which held the latest entries, is missing`);
  if (has('keys')) return { kind: 'current', keys: await readKeys(files.keys) };
  if (used) throw keysMissing(files.keys);
  return { kind: 'new' };
}

/** The keys come last, so a folder that has them is whole. */
async function create(folder: string): Promise<Opened> {
  const files = filesIn(folder);
  return closingOnError(await createDatabase(files.database), async (database) => {
    if (!(await gameIds(database.store).next()).done) throw keysMissing(files.keys);
    const keys = newKeys();
    await syncFolder(folder);
    await barRelease1(folder);
    await writeKeys(files.keys, keys);
    return { ...database, keys, fresh: true };
  });
}

async function reopen(folder: string, keys: Keys): Promise<Opened> {
  const files = filesIn(folder);
  return closingOnError(await openDatabase(files.database), async (database) => {
    const version = await schemaVersion(database.connection);
    if (version === 0) throw new StoreDamage('it has no tables');
    if (version > SCHEMA_VERSION) throw new SetupError(`${files.database} needs a newer casting-ledger.`);
    await probeTables(database.connection);
    await checkKeysFit(database.store, keys, files.keys);
    return { ...database, keys, fresh: false };
  });
}

/** The last steps of a migration, which a crash may have left for this start. They come before any write. */
async function settle(folder: string): Promise<void> {
  const { tables, migrating } = filesIn(folder);
  if (!existsSync(tables)) await barRelease1(folder);
  if (existsSync(migrating)) await rm(migrating, { recursive: true });
  await syncFolder(folder);
}

async function makeFolder(folder: string): Promise<void> {
  try {
    const top = await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
    for (let made = folder; top && made.length >= top.length; made = dirname(made)) await syncFolder(dirname(made));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot write to the folder ${folder} (${code}). Set LEDGER_DATA to one that you can.`);
  }
}

async function openLocked(folder: string, onProgress?: OnProgress): Promise<Opened> {
  const found = await inspect(folder);
  if (found.kind === 'new') return create(folder);
  const { keys } = found;
  const opened =
    found.kind === 'old'
      ? { ...(await (await import('./migrate.ts')).migrate(folder, keys, onProgress)), keys, fresh: false }
      : await reopen(folder, keys);
  await closingOnError(opened, () => settle(folder));
  return opened;
}

async function open(folder: string, wanted: Access, onProgress?: OnProgress): Promise<DataFolder> {
  const found = await inspect(folder);
  if (found.kind === 'new' && wanted !== 'create') {
    const { database, keys } = filesIn(folder);
    if (existsSync(database)) throw keysMissing(keys);
    throw new SetupError(`${folder} is not a casting-ledger data folder. Set LEDGER_DATA.`);
  }
  if (found.kind === 'old' && wanted === 'read') {
    const database = await (await import('./migrate.ts')).previewMigration(folder, found.keys, onProgress);
    return { ...database, keys: found.keys, fresh: false, close: database.connection.close };
  }
  if (found.kind === 'current' && (wanted === 'read' || wanted === 'share')) {
    const opened = await reopen(folder, found.keys);
    return { ...opened, close: opened.connection.close };
  }

  await makeFolder(folder);
  const unlock = tryLock(filesIn(folder).lock);
  if (!unlock) {
    throw new SetupError(`Another casting-ledger is using ${folder}. Stop it, or set LEDGER_DATA to another folder.`);
  }
  try {
    const opened = await openLocked(folder, onProgress);
    let closed: Promise<void> | undefined;
    return { ...opened, close: () => (closed ??= opened.connection.close().then(unlock)) };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** Opens a data folder, and migrates one of release 1.0.0. Of one that is damaged it names the cause, and mends nothing. */
export const openDataFolder = (folder: string, wanted: Access, onProgress?: OnProgress): Promise<DataFolder> =>
  open(folder, wanted, onProgress).catch((error: unknown) => {
    const { database } = filesIn(folder);
    if (error instanceof StoreDamage)
      throw new SetupError(`${database} is damaged: ${error.message}. ${goBack(folder)}`);
    if (error instanceof StoreFailure) throw new SetupError(`Cannot use ${database}: ${error.message}.`);
    throw error;
  });
