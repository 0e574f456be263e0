import { describe, expect, test } from 'vitest';
import { collect } from '../../src/store/pages.ts';
import { clearRows } from '../../src/store/rows.ts';
import { ADAPTERS } from '../support/databases.ts';
import { testDatabase } from '../support/service.ts';
import { bytes, item } from './items.ts';

/** The contract of the port. Every adapter passes all of it. */

const databases = await Promise.all(ADAPTERS.map((adapter) => testDatabase(adapter)));
const seqs = async (pages) => (await collect(pages)).map(({ seq }) => seq);

describe.each(databases)('on $adapter', (database) => {
  const { ledger, ops } = database.store;

  describe('the ledger table', () => {
    test('gives back every part of an item', async () => {
      const full = item(0, {
        entry: '{"name":"Zoë 火🔥"}',
        nodes: [bytes(32, 2), bytes(32, 3)],
        key: bytes(16, 4),
        request: bytes(16, 5),
        note: { salt: 'ab'.repeat(32), text: '\ufeffA\nnote\0 and more' },
        sealed: bytes(40, 6),
        secret: bytes(60, 7),
        restored: '2027-01-31T04:00:00.000Z',
        clock: '2027-02-01T00:00:00.000Z',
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
      expect(await ledger.get([11, 5, 1].map((seq) => ({ game: 'order', seq })))).toEqual([
        item(11),
        undefined,
        item(1),
      ]);
    });

    test('follows a read that takes more than one answer', async () => {
      const all = [...Array(8).keys()];
      for (const seq of all) await ledger.append('large', item(seq, { entry: 'x'.repeat(350_000) }));
      const pages = [];
      for await (const page of ledger.read('large', 0)) pages.push(page.map(({ seq }) => seq));

      expect(pages.flat()).toEqual(all);
      expect(Math.max(...pages.map(({ length }) => length))).toBeLessThanOrEqual(3);
      expect((await ledger.get(all.map((seq) => ({ game: 'large', seq })))).map(({ seq }) => seq)).toEqual(all);
    });

    test('reads a long game in order, either way, and stops where it is told', async () => {
      const all = [...Array(600).keys()];
      await Promise.all(all.map((seq) => ledger.append('long', item(seq))));

      expect(await seqs(ledger.read('long', 0))).toEqual(all);
      expect(await seqs(ledger.read('long', 0, 256, { descending: true }))).toEqual(all.slice(0, 257).reverse());
      expect(await seqs(ledger.read('long', 88, 599))).toEqual(all.slice(88));
    });

    test('deletes the entries of one game and no other, whose places are then free', async () => {
      for (const game of ['purged', 'spared']) for (const seq of [0, 1, 2]) await ledger.append(game, item(seq));

      expect(await database.deleteEntries('purged')).toBe(3);

      expect([await seqs(ledger.read('purged', 0)), await seqs(ledger.read('spared', 0))]).toEqual([[], [0, 1, 2]]);
      expect(await ledger.append('purged', item(0))).toBe(true);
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

    test('gives a row to one of many writers', async () => {
      const { tag } = await ops.replace('crowd', { name: 'row', value: null }, undefined);

      const won = await Promise.all([1, 2, 3].map((value) => ops.replace('crowd', { name: 'row', value }, tag)));

      expect(won.filter(Boolean)).toEqual([await ops.get('crowd', 'row')]);
    });

    test('gives back a value and its bytes, and a put replaces both', async () => {
      const row = { name: 'row', value: { text: '\ufeffZoë\0火', list: [1.5, null] }, bytes: bytes(300_000, 0) };
      await ops.put('whole', row);
      const first = await ops.get('whole', 'row');
      await ops.put('whole', { name: 'row', value: 0 });

      expect(first.value).toEqual(row.value);
      expect(Buffer.compare(first.bytes, row.bytes)).toBe(0);
      expect(await ops.get('whole', 'row')).toEqual({
        name: 'row',
        value: 0,
        tag: expect.not.stringContaining(first.tag),
      });
      expect(await database.store.views.get('whole', 'row')).toBeUndefined();
    });

    test('lists more rows than a page holds, up to a limit', async () => {
      const all = Array.from({ length: 300 }, (_, index) => String(1000 + index));
      await Promise.all(all.map((name) => ops.put('many', { name, value: null })));

      expect(await names('many')).toEqual(all);
      expect(await names('many', { descending: true, limit: 280 })).toEqual(all.toReversed().slice(0, 280));
    });

    test('clears one game and no other', async () => {
      for (const game of ['gone', 'kept']) await ops.put(game, { name: 'row', value: null });

      await clearRows(ops, 'gone');

      expect([await names('gone'), await names('kept')]).toEqual([[], ['row']]);
    });
  });
});
