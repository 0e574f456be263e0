import { describe, expect, test } from 'vitest';
import { LOCAL_TABLES } from '../../src/local/database.ts';
import { createTables } from '../../src/store/create-tables.ts';
import { collect, isStoreFailure } from '../../src/store/pages.ts';
import { clearRows } from '../../src/store/rows.ts';
import { openStore } from '../../src/store/store.ts';
import { countingStore, testDatabase } from '../support/service.ts';

const database = await testDatabase();
const { ledger, ops } = database.store;

const bytes = (length, fill) => new Uint8Array(length).fill(fill);
const item = (seq, more = {}) => ({ seq, entry: `{"seq":${seq}}`, pin: 'p', nodes: [], nonce: bytes(8, 1), ...more });
const seqs = async (pages) => (await collect(pages)).map(({ seq }) => seq);

describe('the ledger table', () => {
  test('gives back every part of an item', async () => {
    const full = item(0, {
      entry: '{"name":"Zoë 火🔥"}',
      nodes: [bytes(32, 2), bytes(32, 3)],
      key: bytes(16, 4),
      request: bytes(16, 5),
      note: { salt: 'ab'.repeat(32), text: 'A\nnote' },
      sealed: bytes(40, 6),
      secret: bytes(60, 7),
    });
    await ledger.append('full', full);

    expect(await ledger.get([{ game: 'full', seq: 0 }])).toEqual([full]);
  });

  test('gives a place to one of many writers, and keeps that one’s item', async () => {
    const won = await Promise.all(['a', 'b', 'c', 'd'].map((pin) => ledger.append('race', item(0, { pin }))));

    expect(won.filter(Boolean)).toHaveLength(1);
    expect((await collect(ledger.read('race', 0)))[0].pin).toBe('abcd'[won.indexOf(true)]);
  });

  test('reads a range in the order of numbers, either way', async () => {
    for (const seq of [10, 2, 9, 11, 1]) await ledger.append('order', item(seq));

    expect(await seqs(ledger.read('order', 2, 10))).toEqual([2, 9, 10]);
    expect(await seqs(ledger.read('order', 2, 10, { descending: true }))).toEqual([10, 9, 2]);
    expect(await seqs(ledger.read('order', 10, 2))).toEqual([]);
    expect(await ledger.get([11, 5, 1].map((seq) => ({ game: 'order', seq })))).toEqual([item(11), undefined, item(1)]);
  });

  test('follows a read that takes more than one answer', async () => {
    const all = [...Array(8).keys()];
    for (const seq of all) await ledger.append('large', item(seq, { entry: 'x'.repeat(350_000) }));
    const { store, calls } = countingStore(database);

    expect(await seqs(store.ledger.read('large', 0))).toEqual(all);
    expect((await store.ledger.get(all.map((seq) => ({ game: 'large', seq })))).map(({ seq }) => seq)).toEqual(all);
    expect(calls.filter((call) => call === 'Query').length).toBeGreaterThan(1);
    expect(calls.filter((call) => call === 'BatchGetItem').length).toBeGreaterThan(1);
  });

  test('does not take another failure for a lost race', async () => {
    const missing = openStore(database.client, { ...LOCAL_TABLES, ledger: 'missing' });

    await expect(missing.ledger.append('game', item(0))).rejects.toSatisfy(isStoreFailure);
  });
});

describe('a table of rows', () => {
  const names = async (game, range) => (await collect(ops.list(game, range))).map(({ name }) => name);

  test('lists by prefix, range, direction and limit', async () => {
    for (const name of ['a#1', 'a#2', 'a#3', 'ab', 'b#1']) await ops.put('list', { name, value: null });

    expect(await names('list')).toEqual(['a#1', 'a#2', 'a#3', 'ab', 'b#1']);
    expect(await names('list', { prefix: 'a#', from: '2' })).toEqual(['a#2', 'a#3']);
    expect(await names('list', { prefix: 'a#', to: '2', descending: true, limit: 1 })).toEqual(['a#2']);
  });

  test('replaces a row only for the writer who saw it last', async () => {
    const first = await ops.replace('swap', { name: 'row', value: 1 }, undefined);
    expect(await ops.replace('swap', { name: 'row', value: 2 }, undefined)).toBeUndefined();

    const second = await ops.replace('swap', { name: 'row', value: 3 }, first.tag);
    expect(await ops.replace('swap', { name: 'row', value: 4 }, first.tag)).toBeUndefined();
    expect(await ops.get('swap', 'row')).toEqual({ name: 'row', value: 3, tag: second.tag });

    await ops.delete('swap', 'row');
    expect(await ops.replace('swap', { name: 'row', value: 5 }, second.tag)).toBeUndefined();
  });

  test('counts a replace that the SDK repeats as one write', async () => {
    const { client, store } = countingStore(database);
    client.middlewareStack.add((next) => (args) => next(args).then(() => next(args)), { step: 'initialize' });

    expect(await store.ops.replace('twice', { name: 'row', value: 1 }, undefined)).toMatchObject({ value: 1 });
  });

  test('clears one game and no other', async () => {
    for (const game of ['gone', 'kept']) await ops.put(game, { name: 'row', value: null });

    await clearRows(ops, 'gone');

    expect([await names('gone'), await names('kept')]).toEqual([[], ['row']]);
  });
});

test('making the tables again leaves them as they are', async () => {
  const { client, calls } = countingStore(database);

  await createTables(client, LOCAL_TABLES);

  expect(calls).toEqual(['ListTables']);
});
