import Database from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { StoreDamage, StoreFailure } from '../../src/store/errors.ts';
import { collect } from '../../src/store/pages.ts';
import { connect } from '../../src/store/sqlite/connection.ts';
import { openStore } from '../../src/store/sqlite/store.ts';
import { openDatabase } from '../support/databases.ts';
import { item } from './items.ts';

/** A game of three entries, and `outside`: what another program has of the same file. */
async function threeEntries() {
  const database = await openDatabase('sqlite');
  for (const seq of [0, 1, 2]) await database.store.ledger.append('game', item(seq));
  const outside = new Database(database.file);
  onTestFinished(() => outside.close() ?? database.close());
  return { ...database, ...database.store, outside };
}

test.each([
  "UPDATE ledger SET entry = '{}' WHERE seq = 1",
  "UPDATE ledger SET note = 'Added later'",
  'DELETE FROM ledger WHERE seq = 2',
  'DELETE FROM ledger',
  "REPLACE INTO ledger (game, seq, entry, pin, crc) VALUES ('game', 1, '{}', 'p', 0)",
  "REPLACE INTO ledger (rowid, game, seq, entry, pin, crc) VALUES (1, 'other', 0, '{}', 'p', 0)",
])('the file itself refuses %s, also after a purge', async (sql) => {
  const { ledger, outside, deleteEntries } = await threeEntries();
  await deleteEntries('game');
  for (const seq of [0, 1, 2]) await ledger.append('game', item(seq));

  expect(() => outside.exec(sql)).toThrow('A stored entry cannot be changed.');
  expect(await collect(ledger.read('game', 0))).toEqual([item(0), item(1), item(2)]);
});

test.each([`entry = '{"seq":7}'`, "entry = CAST(x'ff' AS TEXT)", "nonce = 'text'", "note = ''", 'seq = 5'])(
  'an entry with %s is damage, and those before it still read',
  async (change) => {
    const { ledger, outside } = await threeEntries();
    outside.exec(`DROP TRIGGER no_update; UPDATE ledger SET ${change} WHERE seq = 2`);

    await expect(collect(ledger.read('game', 0))).rejects.toBeInstanceOf(StoreDamage);
    expect(await collect(ledger.read('game', 0, 1))).toHaveLength(2);
  },
);

test('a damaged view reads as empty and can be replaced; a damaged row of ops is damage', async () => {
  const { views, ops, outside } = await threeEntries();
  for (const table of [views, ops]) await table.put('game', { name: 'row', value: 1, bytes: new Uint8Array(4) });
  outside.exec("UPDATE views SET value = '2'; UPDATE ops SET value = '2'");

  const { tag, ...view } = await views.get('game', 'row');

  expect(view).toEqual({ name: 'row', value: null });
  expect(await views.replace('game', { name: 'row', value: 3 }, tag)).toMatchObject({ value: 3 });
  await expect(ops.get('game', 'row')).rejects.toBeInstanceOf(StoreDamage);
});

test('a write that fails takes none with it that shared its transaction', async () => {
  const { ledger, connection } = await threeEntries();

  const settled = await Promise.allSettled([
    ledger.append('game', item(3)),
    connection.write([['DELETE FROM ledger']]),
    ledger.append('game', item(4)),
  ]);

  expect(settled.map(({ value, reason }) => value ?? reason.constructor)).toEqual([true, StoreFailure, true]);
  expect(await collect(ledger.read('game', 0))).toHaveLength(5);
});

test('a write waits for another process’s, while reads go on and show nothing of either', async () => {
  const { ledger, outside } = await threeEntries();
  outside.exec('BEGIN IMMEDIATE');

  const waiting = ledger.append('game', item(3));
  for (let round = 0; round < 20; round++) expect(await collect(ledger.read('game', 0))).toHaveLength(3);
  outside.exec('COMMIT');

  expect(await waiting).toBe(true);
});

test('closing finishes the writes under way, and refuses later calls', async () => {
  const { ledger, connection, file } = await threeEntries();

  const underWay = ledger.append('game', item(3));
  await connection.close();

  expect(await underWay).toBe(true);
  await expect(ledger.append('game', item(4))).rejects.toBeInstanceOf(StoreFailure);
  await expect(collect(ledger.read('game', 0))).rejects.toBeInstanceOf(StoreFailure);
  const again = await connect(file);
  expect(await collect(openStore(again).ledger.read('game', 0))).toHaveLength(4);
  await again.close();
});
