import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Level } from 'level';
import { describe, expect, test } from 'vitest';
import { newKeys } from '../../src/local/folder/keys.ts';
import { openDataFolder } from '../../src/local/folder/open.ts';
import { SetupError } from '../../src/local/setup-error.ts';
import { collect } from '../../src/store/pages.ts';
import { entriesIn, filesOf, OLD_GAME, scratchFolders, spoil, withFolder } from '../support/folders.ts';
import { bareInstance, ROLL } from '../support/instances.ts';
import { writeOldFolder } from '../support/old-folder.ts';
import { MASTER_KEY, newGame, OPERATOR_KEY, testDatabase } from '../support/service.ts';

const { unused, copyOf, oldFolder } = scratchFolders();
const source = await testDatabase();
const OLD_ENTRIES = { [OLD_GAME.id]: OLD_GAME.exported.records.map(({ entry }) => entry) };

const migrated = oldFolder();
await withFolder(migrated, 'create');

/** A migrated folder as it is once its server has stopped and its process has ended. */
function newFolder() {
  const folder = copyOf(migrated);
  for (const end of ['-shm', '-wal']) rmSync(join(folder, `ledger.db${end}`), { force: true });
  return folder;
}

const edit = (file, change) => writeFileSync(file, change(readFileSync(file)));

describe('a folder of release 1.0.0', () => {
  test('opens whole, with its views, and its old files are kept as they were', async () => {
    const folder = oldFolder();
    const before = filesOf(join(folder, 'tables'));
    const progress = [];

    const data = await openDataFolder(folder, 'create', (...step) => progress.push(step));

    const entries = OLD_GAME.state.seq + 1;
    expect(data).toMatchObject({ fresh: false, migration: { games: 1, entries, damaged: [] } });
    expect(await entriesIn(data)).toEqual(OLD_ENTRIES);
    expect(await collect(data.store.views.list(OLD_GAME.id, { prefix: 'snapshot' }))).toHaveLength(1);
    expect(progress.at(-1)).toEqual([entries, entries]);
    expect(filesOf(join(folder, 'tables-1.0.0'))).toEqual(before);
    expect(existsSync(join(folder, 'migrating'))).toBe(false);
    expect(statSync(join(folder, 'ledger.db')).mode & 0o777).toBe(0o600);
    await data.close();
  });

  test('is migrated once, and opens after its old files are deleted', async () => {
    const folder = newFolder();
    rmSync(join(folder, 'tables-1.0.0'), { recursive: true });

    await withFolder(folder, 'create', async (data) => {
      expect([data.migration, await entriesIn(data)]).toEqual([undefined, OLD_ENTRIES]);
    });
  });

  test('is left as it is by a command that only reads', async () => {
    const folder = oldFolder();
    const before = filesOf(folder);

    expect(await withFolder(folder, 'read', entriesIn)).toEqual(OLD_ENTRIES);
    expect(filesOf(folder)).toEqual(before);
  });

  test('is not migrated while that release has it open', async () => {
    const folder = oldFolder();
    const level = new Level(join(folder, 'tables'));
    await level.open();

    await expect(openDataFolder(folder, 'create')).rejects.toThrow(/^Another casting-ledger is using/);

    await level.close();
    expect(await withFolder(folder, 'create', entriesIn)).toEqual(OLD_ENTRIES);
  });

  test('is not given up if that release writes to it meanwhile', async () => {
    const folder = oldFolder();
    const write = () => writeFileSync(join(folder, 'tables', '000099.log'), 'more');

    await expect(openDataFolder(folder, 'create', write)).rejects.toThrow('changed while it was read');
    expect(readdirSync(folder).sort()).toEqual(['keys.json', 'lock', 'tables']);
  });

  test('has each of its damaged games named, and the others served', async () => {
    const app = bareInstance(source);
    const [sound, gap, changed] = [await newGame(app), await newGame(app), await newGame(app)];
    const folder = unused();
    await writeOldFolder(folder, source.store, { masterKey: MASTER_KEY, operatorKey: OPERATOR_KEY }, (game, item) => {
      if (item.seq !== 1 || game === sound.id) return item;
      return game === gap.id ? undefined : { ...item, entry: item.entry.replace('Ana', 'Ann') };
    });

    await withFolder(folder, 'create', async (data) => {
      expect(data.migration.damaged).toHaveLength(2);
      expect(data.migration.damaged).toContainEqual({ id: gap.id, seq: 1, detail: 'Entry 1 is missing.' });
      expect(data.migration.damaged).toContainEqual(expect.objectContaining({ id: changed.id, seq: 1 }));
      expect((await bareInstance(data).client.game(sound.id, sound.gm.token).send(ROLL)).entry.seq).toBe(3);
    });
  });
});

test.each([
  ['migrated', newFolder],
  ['new', unused],
])('release 1.0.0 cannot open a %s folder', async (_, make) => {
  const folder = make();
  await withFolder(folder, 'create');

  // This is the first thing that it does.
  await expect(new Level(join(folder, 'tables')).open()).rejects.toMatchObject({ code: 'LEVEL_DATABASE_NOT_OPEN' });
});

describe('a damaged folder stops the start, and is left as it is', () => {
  const otherKeys = (at) => writeFileSync(at('keys.json'), JSON.stringify(newKeys()));
  const keysText = (change) => (at) => edit(at('keys.json'), (bytes) => change(String(bytes)));
  const remove =
    (...names) =>
    (at) => {
      for (const name of names) rmSync(at(name), { recursive: true });
    };
  const flip = (offset) => (bytes) => bytes.fill(0x55, offset, offset + 16);

  test.each([
    ['keys with no tables', oldFolder, remove('tables'), 'has no ledger.db, and no tables'],
    ['tables with no keys', oldFolder, remove('keys.json'), 'keys.json is missing'],
    ['old tables with another folder’s keys', oldFolder, otherKeys, 'opens none of the games'],
    ['old tables with no CURRENT', oldFolder, remove('tables/CURRENT'), 'CURRENT is missing'],
    ['old tables with no manifest', oldFolder, remove('tables/MANIFEST-000004'), /tables.MANIFEST-000004/],
    ['old tables with no log', oldFolder, remove('tables/000005.log'), '.log file of the latest entries is missing'],
    ['old tables with an empty log', oldFolder, (at) => truncateSync(at('tables/000005.log')), 'hold no ledger'],
    [
      'old tables with a damaged log',
      oldFolder,
      (at) => edit(at('tables/000005.log'), flip(20_000)),
      'part of 000005.log',
    ],
    ['old files and no database', newFolder, remove('ledger.db'), 'has no ledger.db'],
    ['a database with no keys', newFolder, remove('keys.json'), 'keys.json is missing'],
    ['only a database', newFolder, remove('keys.json', 'tables', 'tables-1.0.0'), 'keys.json is missing'],
    ['another folder’s keys', newFolder, otherKeys, 'opens none of the games'],
    ['an empty database', newFolder, (at) => truncateSync(at('ledger.db')), 'ledger.db is empty'],
    ['a database that is cut short', newFolder, (at) => truncateSync(at('ledger.db'), 40_960), 'ledger.db is damaged'],
    ['a database with a damaged header', newFolder, (at) => edit(at('ledger.db'), flip(0)), 'not a database'],
    [
      'a database that lacks a table',
      newFolder,
      (at) => spoil(at('ledger.db'), 'DROP TABLE ops'),
      'no such table: ops',
    ],
    ['a newer database', newFolder, (at) => spoil(at('ledger.db'), 'PRAGMA user_version = 2'), 'needs a newer'],
    ['a lost log', newFolder, (at) => writeFileSync(at('ledger.db-shm'), ''), 'ledger.db-wal, which held the latest'],
    [
      'old tables put back beside the database',
      newFolder,
      (at) => rmSync(at('tables')) ?? renameSync(at('tables-1.0.0'), at('tables')),
      'their games may differ',
    ],
    [
      'a trailing comma',
      newFolder,
      keysText((text) => text.replace('"\n}', '",\n}')),
      'trailing comma at line 3, column 68',
    ],
    ['a lost comma', newFolder, keysText((text) => text.replace(',', '')), 'comma expected at line 3, column 3'],
    ['a misspelt key', newFolder, keysText((text) => text.replace('masterKey', 'masterkey')), 'masterKey is missing'],
    ['empty keys', newFolder, keysText(() => ''), 'keys.json is empty'],
  ])('%s', async (_, make, damage, cause) => {
    const folder = make();
    damage((name) => join(folder, name));
    const before = filesOf(folder);

    const error = await openDataFolder(folder, 'create').catch((thrown) => thrown);

    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toMatch(cause);
    expect(error.message).not.toMatch(/\n|[0-9a-f]{40}/);
    expect(filesOf(folder)).toEqual(before);
  });
});

test('keys that an editor saved with a BOM and CRLF are the same keys', async () => {
  const folder = newFolder();
  edit(join(folder, 'keys.json'), (bytes) => `\ufeff${String(bytes).replaceAll('\n', '\r\n')}`);

  expect(await withFolder(folder, 'own', entriesIn)).toEqual(OLD_ENTRIES);
});

test('one process owns a folder, while others read it and share it', async () => {
  const folder = newFolder();

  await withFolder(folder, 'own', async () => {
    for (const access of ['own', 'create']) await expect(openDataFolder(folder, access)).rejects.toThrow('Another');
    for (const access of ['read', 'share']) expect(await withFolder(folder, access, entriesIn)).toEqual(OLD_ENTRIES);
  });

  expect(await withFolder(folder, 'own', entriesIn)).toEqual(OLD_ENTRIES);
});

test('only a command that creates makes a folder', async () => {
  const folder = unused();

  for (const access of ['read', 'share', 'own']) {
    await expect(openDataFolder(folder, access)).rejects.toThrow('is not a casting-ledger data folder');
  }
  expect(existsSync(folder)).toBe(false);
});
