import { describe, expect, test } from 'vitest';
import { rebuild } from '../../src/jobs/views.ts';
import { collect } from '../../src/store/pages.ts';
import { clearRows } from '../../src/store/rows.ts';
import { bareInstance, post, ROLL, takeSnapshots } from '../support/instances.ts';
import { newGame, testDatabase } from '../support/service.ts';

const databases = { sqlite: await testDatabase('sqlite'), dynamodb: await testDatabase('dynamodb') };
const NEXT = { type: 'next-round' };
const LAST = 290;

describe.each(Object.keys(databases))('on %s, an Idempotency-Key', async (adapter) => {
  const database = databases[adapter];
  const { views } = database.store;
  const warm = bareInstance(database);
  const game = await newGame(warm, 'spirit', { players: ['Ana'] });
  const send = (instance, key, body = NEXT, { token } = game.gm) =>
    post(instance, game, token, body, { 'Idempotency-Key': key });
  for (let seq = 2; seq <= LAST; seq++) await send(warm, `k${seq}`);

  /** The first key, those at each side of the end of a block of the index, and the last. */
  async function expectEveryKeyKnown(instance = bareInstance(database)) {
    const seqs = [2, 127, 128, 255, 256, LAST];
    const repeats = [];
    for (const seq of seqs) repeats.push((await send(instance, `k${seq}`)).body.entry.seq);
    expect(repeats).toEqual(seqs);
  }

  test('lasts for the life of the game', async () => {
    await expectEveryKeyKnown(warm);

    expect((await send(warm, 'k2', ROLL)).body.code).toBe('idempotency-key-reused');
  });

  test('that is new costs nothing but the put, even if another seat has used it', async () => {
    expect(await warm.callsOf(() => send(warm, 'k2', ROLL, game.seats.Ana))).toEqual(['PutItem']);
  });

  test('is known with no views at all', async () => {
    await clearRows(views, game.id);

    await expectEveryKeyKnown();
  });

  test('is known after a restart, which reads the older keys once', async () => {
    await takeSnapshots(database, game);
    const instance = bareInstance(database);

    expect(await instance.callsOf(() => send(instance, 'a'))).toEqual(['Query', 'Query', 'Query', 'PutItem']);
    expect(await instance.callsOf(() => send(instance, 'b'))).toEqual(['PutItem']);
    await expectEveryKeyKnown(instance);
  });

  test.each([
    ['missing', (name) => views.delete(game.id, name)],
    ['of another history', (name) => views.put(game.id, { name, value: 'A'.repeat(768) })],
    ['damaged', (name) => views.put(game.id, { name, value: { lost: true } })],
  ])('is known when a row of the index is %s, and after a rebuild', async (_, spoil) => {
    await rebuild(database.store, game.id);
    await expectEveryKeyKnown();
    const rows = await collect(views.list(game.id, { prefix: 'keys#' }));
    expect(rows).toHaveLength(2);

    for (const { name } of rows.toReversed()) {
      await spoil(name);
      await expectEveryKeyKnown();
    }
  });

  test('is known to an instance that was behind when another used it', async () => {
    const first = await send(bareInstance(database), 'elsewhere', ROLL);

    expect((await send(warm, 'elsewhere', ROLL)).body.entry).toEqual(first.body.entry);
  });
});
