import { expect, test } from 'vitest';
import { createTables } from '../../src/store/dynamodb/create-tables.ts';
import { openStore } from '../../src/store/dynamodb/store.ts';
import { StoreFailure } from '../../src/store/errors.ts';
import { collect } from '../../src/store/pages.ts';
import { TABLES } from '../support/dynalite.ts';
import { countingStore, testDatabase } from '../support/service.ts';
import { item } from './items.ts';

const database = await testDatabase('dynamodb');
const missing = openStore(database.client, { ledger: 'missing', views: 'missing', ops: 'missing' });
const row = { name: 'row', value: 1 };

test.each(
  Object.entries({
    append: () => missing.ledger.append('game', item(0)),
    read: () => collect(missing.ledger.read('game', 0)),
    'get of items': () => missing.ledger.get([{ game: 'game', seq: 0 }]),
    'get of a row': () => missing.ops.get('game', 'row'),
    list: () => collect(missing.ops.list('game')),
    put: () => missing.views.put('game', row),
    replace: () => missing.ops.replace('game', row, undefined),
    delete: () => missing.ops.delete('game', 'row'),
  }),
)('a failed %s is a StoreFailure, and neither a lost race nor an error of the SDK’s', async (_, call) => {
  await expect(call()).rejects.toBeInstanceOf(StoreFailure);
});

test('a views table that is gone reads as empty', async () => {
  expect([await missing.views.get('game', 'row'), await collect(missing.views.list('game'))]).toEqual([undefined, []]);
});

test('a replace that the SDK repeats counts as one write', async () => {
  const { client, store } = countingStore(database);
  client.middlewareStack.add((next) => (args) => next(args).then(() => next(args)), { step: 'initialize' });

  expect(await store.ops.replace('twice', row, undefined)).toMatchObject({ value: 1 });
});

test('making the tables again leaves them as they are', async () => {
  const { client, calls } = countingStore(database);

  await createTables(client, TABLES);

  expect(calls).toEqual(['ListTables']);
});
