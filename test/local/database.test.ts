import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AbstractValueIterator } from 'abstract-level';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/local/database.ts';
import { collect } from '../../src/store/pages.ts';

test('a query leaves no LevelDB iterator open, whether it runs to its end or stops at a limit', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'casting-ledger-test-'));
  const { store, close } = await openDatabase(folder);
  onTestFinished(() => close().then(() => rm(folder, { recursive: true })));
  for (const name of ['a', 'b', 'c']) await store.ops.put('game', { name, value: null });
  const read = vi.spyOn(AbstractValueIterator.prototype, 'next');
  const closed = vi.spyOn(AbstractValueIterator.prototype, 'close');

  expect(await collect(store.ops.list('game'))).toHaveLength(3);
  expect(await collect(store.ops.list('game', { limit: 1 }))).toHaveLength(1);

  expect(read).toHaveBeenCalled();
  await vi.waitFor(() => expect(read.mock.contexts.every((used) => closed.mock.contexts.includes(used))).toBe(true));
});
