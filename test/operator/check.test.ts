import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { utf8 } from '../../src/core/proof/bytes.ts';
import { pinOf } from '../../src/core/proof/link.ts';
import { appendLeaf, leafHash, rootOf } from '../../src/core/proof/tree.ts';
import { enlist, listGames } from '../../src/ledger/directory.ts';
import { check } from '../../src/operator/check.ts';
import { collect } from '../../src/store/pages.ts';
import { connect } from '../../src/store/sqlite/connection.ts';
import { fileFaults } from '../../src/store/sqlite/schema.ts';
import { openStore } from '../../src/store/sqlite/store.ts';
import { ADAPTERS, openDatabase } from '../support/databases.ts';
import { scratchFolders, spoil } from '../support/folders.ts';
import { bareInstance, ROLL } from '../support/instances.ts';
import { MASTER_KEY, newGame, testDatabase } from '../support/service.ts';

const { copyOf } = scratchFolders();
const home = await testDatabase();
const [game, other] = [await newGame(bareInstance(home)), await newGame(bareInstance(home))];
for (const command of [
  { ...ROLL, note: 'For the bridge.' },
  { type: 'secret-roll', dice: 'd20' },
  { type: 'roll', dice: '9d100', label: 'A label to be found' },
  { type: 'reveal', entry: 4 },
  { type: 'next-round' },
  { type: 'void', entry: 7 },
]) {
  await game.gm.send(command);
}
const [items, others] = await Promise.all([game, other].map(({ id }) => collect(home.store.ledger.read(id, 0))));

/** Both games in a new database, the first as `change` leaves it. */
async function stored(adapter, change = (all) => all) {
  const database = await openDatabase(adapter);
  onTestFinished(database.close);
  for (const [id, all] of [
    [game.id, change(items)],
    [other.id, others],
  ]) {
    await enlist(database.store, id);
    await Promise.all(all.map((item) => database.store.ledger.append(id, item)));
  }
  return database;
}

async function checked({ store }, named = []) {
  const found = {};
  for await (const one of check({ store, masterKey: async () => MASTER_KEY }, named)) found[one.id] = one;
  return found;
}

const changing = (seq, change) => (all) => all.with(seq, { ...all[seq], ...change(all[seq]) });

/** A forger who mends the pins and the tree, so that only a replay can tell. */
const repinned = (change) => (all) => {
  let frontier = [];
  return change(all).map((item) => {
    const grown = appendLeaf(frontier, item.seq, leafHash(utf8(item.entry)));
    frontier = grown.frontier;
    return { ...item, nodes: grown.nodes, pin: pinOf(rootOf(frontier)) };
  });
};

const relabelled = changing(5, ({ entry }) => ({ entry: entry.replace('A label', 'A libel') }));

describe.each(ADAPTERS)('on %s', (adapter) => {
  test('sound games verify, and a game whose creation failed is passed over', async () => {
    const database = await stored(adapter);
    await enlist(database.store, '0'.repeat(32));

    expect(await checked(database)).toEqual({
      [game.id]: { id: game.id, name: 'A test', entries: 9, damage: [] },
      [other.id]: { id: other.id, name: 'A test', entries: 3, damage: [] },
    });
    await expect(checked(database, ['0'.repeat(32)])).rejects.toThrow('There is no game');
  });

  test.each([
    ['a lost entry', 2, (all) => all.toSpliced(2, 1)],
    ['a lost first entry', 0, (all) => all.slice(1)],
    ['a changed entry', 5, relabelled],
    ['a changed entry with its pins mended', 5, repinned(relabelled)],
    ['an entry that is not JSON', 0, changing(0, ({ entry }) => ({ entry: entry.slice(9) }))],
    ['a changed note', 3, changing(3, ({ note }) => ({ note: { ...note, text: 'For the ford.' } }))],
    ['a lost note', 3, changing(3, () => ({ note: undefined }))],
    ['a changed seal', 4, changing(4, ({ sealed }) => ({ sealed: sealed.toReversed() }))],
    ['a lost seal', 4, changing(4, () => ({ sealed: undefined }))],
    ['another game’s secret', 0, changing(0, () => ({ secret: others[0].secret }))],
  ])('%s is named, and the other game still verifies and is listed', async (_, seq, change) => {
    const database = await stored(adapter, change);

    const found = await checked(database);

    expect(found[game.id].damage).toEqual([{ seq, detail: expect.stringMatching(`[Ee]ntry ${seq}`) }]);
    expect(found[other.id].damage).toEqual([]);
    expect((await listGames(database.store, undefined, 10)).games.map(({ id }) => id)).toContain(other.id);
  });
});

test('each entry that the disk has changed is named', async () => {
  const database = await stored('sqlite');
  spoil(database.file, `UPDATE ledger SET nonce = x'00' WHERE game = '${game.id}' AND seq IN (2, 6, 8)`);

  expect((await checked(database))[game.id].damage.map(({ seq }) => seq)).toEqual([2, 6, 8]);
});

test('a page of the file that is overwritten is found, with the entries that it held', async () => {
  const database = await stored('sqlite');
  expect(await fileFaults(database.connection)).toEqual([]);
  spoil(database.file, 'SELECT 1');
  const file = copyOf(database.file);
  const place = readFileSync(file).indexOf('A label to be found');
  const handle = openSync(file, 'r+');
  writeSync(handle, Buffer.alloc(4096), 0, 4096, place - (place % 4096));
  closeSync(handle);
  const connection = await connect(file);
  onTestFinished(connection.close);

  const found = await checked({ store: openStore(connection) });

  expect(found[game.id].damage).toContainEqual({ seq: 5, detail: expect.stringContaining('Entry 5 cannot be read') });
  expect(await fileFaults(connection)).not.toEqual([]);
});
