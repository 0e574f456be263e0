import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { load } from '../../src/ledger/load.ts';
import { readSnapshot, writeSnapshot } from '../../src/ledger/snapshots.ts';
import { openStore } from '../../src/store/dynamodb/store.ts';
import { collect } from '../../src/store/pages.ts';
import { clearRows } from '../../src/store/rows.ts';
import { bareInstance, ROLL, rollUntil, takeSnapshots } from '../support/instances.ts';
import { playOnService } from '../support/random-service.ts';
import { newGame, testDatabase } from '../support/service.ts';

const database = await testDatabase();
const { views } = database.store;
const game = await playOnService(bareInstance(database), 'totem', 11, 71);
const whole = await load(database.store, game.id);
const shown = [await game.gm.state(), await game.gm.state(40), await game.gm.entries()];
const NEWEST = 'snapshot2#000063';

async function afterRestart(overrides) {
  const gm = bareInstance(database, overrides).client.game(game.id, game.gm.token);
  return [await gm.state(), await gm.state(40), await gm.entries()];
}

const withState = (head, state) => ({ ...head, state: { ...head.state, ...state } });
const headAt = async (at) => (await load(database.store, game.id, { at })).head;

test.each([
  ['whole', async () => {}],
  ['deleted', () => clearRows(views, game.id)],
  ['not compressed data', () => views.put(game.id, { name: NEWEST, value: { parts: 1 }, bytes: randomBytes(99) })],
  ['without their bytes', () => views.put(game.id, { name: NEWEST, value: null })],
  ['cut short', () => edit((row) => ({ ...row, bytes: row.bytes.subarray(0, -9) }))],
  ['short of a part', () => edit((row) => ({ ...row, value: { parts: 2 } }))],
  [
    'of another version',
    async () => {
      await writeSnapshot(views, game.id, withState(await headAt(63), { name: 'Wrong' }));
      const row = await views.get(game.id, NEWEST);
      await clearRows(views, game.id);
      for (const version of [0, 1, 3, 20]) await views.put(game.id, { ...row, name: `snapshot${version}#000063` });
    },
  ],
  ['ahead of the ledger', async () => writeSnapshot(views, game.id, withState(whole.head, { seq: 95, name: 'Wrong' }))],
  [
    'from a history that was replaced',
    async () => {
      const head = withState(await headAt(63), { name: 'Wrong' });
      await writeSnapshot(views, game.id, { ...head, frontier: [randomBytes(32)] });
    },
  ],
])('a game is the same after a restart with snapshots that are %s', async (_, spoil) => {
  await clearRows(views, game.id);
  await takeSnapshots(database, game);
  await spoil();

  expect(await afterRestart()).toEqual(shown);
  expect(await load(database.store, game.id)).toEqual(whole);
});

async function edit(change) {
  await views.put(game.id, change(await views.get(game.id, NEWEST)));
}

test('a game is the same with no views table at all', async () => {
  const store = openStore(database.client, { ledger: 'ledger', views: 'dropped', ops: 'ops' });

  expect(await afterRestart({ store })).toEqual(shown);
});

test('a snapshot too large for one item is kept in parts, and read back whole', async () => {
  const head = withState(await headAt(31), { name: randomBytes(900_000).toString('base64') });

  await writeSnapshot(views, 'large', head);

  expect(await collect(views.list('large'))).toHaveLength(3);
  expect((await readSnapshot(views, 'large', 40)).state).toEqual(head.state);
});

test('a snapshot holds no note, and remembers idempotency keys', async () => {
  const noted = await newGame(bareInstance(database));
  const send = (client) => client.send({ ...ROLL, note: 'For your eyes' }, { idempotencyKey: 'k' });
  const first = await send(noted.gm);
  await rollUntil(noted, 33);
  await takeSnapshots(database, noted);

  expect(JSON.stringify(await readSnapshot(views, noted.id, 33))).not.toContain('For your eyes');
  expect(await send(bareInstance(database).client.game(noted.id, noted.gm.token))).toEqual(first);
});

test('an instance that is far behind loads a snapshot, not all that it missed', async () => {
  const behind = bareInstance(database);
  const busy = await newGame(bareInstance(database));
  await behind.request('GET', busy.path);
  await rollUntil(busy, 140);
  await takeSnapshots(database, busy);

  const calls = await behind.callsOf(async () => expect((await behind.request('GET', busy.path)).body.seq).toBe(140));

  expect(calls).toEqual(['Query', 'Query', 'Query']);
});

test('another master key opens no game, and the log says why', async () => {
  const other = bareInstance(database, { masterKey: 'another-master-key-of-enough-length' });

  expect((await other.request('GET', game.path)).body).toMatchObject({ status: 500, code: 'internal' });
  expect(other.logged[0].error.message).toMatch(/master key/);
});

test('a game that has entries but no entry 0 is not there', async () => {
  const id = 'ab'.repeat(16);
  for (const item of await collect(database.store.ledger.read(game.id, 1, 3)))
    await database.store.ledger.append(id, item);

  for (const path of ['', '?at=0', '/entries/2/replay']) {
    expect((await bareInstance(database).request('GET', `/v1/games/${id}${path}`)).body.code).toBe('game-not-found');
  }
});
