import { describe, expect, test } from 'vitest';
import { ROUTES } from '../../../src/http/api/routes.ts';
import { gameWithCaster } from '../../support/casters.ts';
import { bareInstance, post, ROLL } from '../../support/instances.ts';
import { newGame, OPERATOR_KEY, PUBLIC_URL, testDatabase } from '../../support/service.ts';

const database = await testDatabase();
const app = bareInstance(database);

const game = await newGame(app, 'defiant');
const { gm, seats, anyone } = game;
await gm.send({ type: 'add-caster', name: 'Mira', seat: 'Ana' }); // 3
await seats.Ana.send({ ...ROLL, caster: 'Mira' }); // 4
await seats.Bo.send(ROLL); // 5
await gm.send({ type: 'change', casters: ['Mira'], by: { wounds: 2 }, cause: 4 }); // 6
await seats.Bo.send({ type: 'dispute', entry: 4 }); // 7
await gm.send({ type: 'call', seat: 'Ana', dice: 'd6', label: 'Spot' }); // 8
await seats.Ana.send({ type: 'answer', prompt: 'p_8', choice: 'pass' }); // 9
await gm.send({ type: 'retire-caster', caster: 'Mira' }); // 10
await gm.send({ type: 'remove-seat', seat: 'Bo' }); // 11

describe('entries', () => {
  test.each([
    ['limit=3', [0, 1, 2], 3],
    ['from=9&limit=3', [9, 10, 11], null],
    ['from=12', [], null],
    ['from=10&limit=&type=', [10, 11], null],
    ['order=DESC&limit=2', [11, 10], 9],
    ['order=desc&from=99&limit=1', [11], 10],
    ['order=desc&from=1', [1, 0], null],
    ['caster=mira', [3, 4, 6, 10], null],
    ['caster=c_3&order=desc&limit=2', [10, 6], 5],
    ['seat=Bo', [5, 7], null],
    ['seat=2&type=Roll', [4], null],
    ['seat=0', [], null],
    ['type=roll&limit=1', [4], 5],
    ['about=4', [6, 7], null],
    ['about=8', [9], null],
    ['about=99', [], null],
  ])('?%s gives %j, then %s', async (query, seqs, next) => {
    const { body } = await app.request('GET', `${game.path}/entries?${query}`);

    expect([body.records.map(({ entry }) => entry.seq), body.next]).toEqual([seqs, next]);
    expect(body.checkpoint.split('\n').slice(0, 2)).toEqual([`casting-ledger/${game.id}`, '12']);
  });

  test('a record is the same alone as in a page, and shows who disputed it', async () => {
    const record = await anyone.entry(4);

    expect((await anyone.entries({ from: 4, limit: 1 })).records).toEqual([record]);
    expect(record.disputedBy).toEqual([7]);
    expect(record.link).toMatch(new RegExp(`^${PUBLIC_URL}/g/${game.id}/4\\?r=[\\w-]{22}$`));
  });

  test('a page of the heaviest notes stays under 6 MB as Lambda counts it, and the next goes on', async () => {
    const heavy = await newGame(app, 'spirit', { players: [] });
    for (let n = 0; n < 260; n++) await heavy.gm.send({ type: 'next-round', note: '\u0001'.repeat(2000) });

    const { text, body } = await app.request('GET', `${heavy.path}/entries?limit=1000`);

    // Escaping the body at most doubles it.
    expect(2 * Buffer.byteLength(text)).toBeLessThan(6 * 1024 * 1024);
    expect(body.next).toBe(body.records.length);
    expect((await heavy.export()).records).toHaveLength(261);
  });
});

describe('the state', () => {
  test('?at= gives the game as it was after that entry', async () => {
    const wounds = async (at) => (await anyone.state(at)).casters.map(({ sheet }) => sheet.wounds);

    expect(await Promise.all([0, 5, 6, 10].map(wounds))).toEqual([[], [0], [2], []]);
    expect(await anyone.state(8)).toMatchObject({ seq: 8, prompts: [{ id: 'p_8' }], disputes: [{ entry: 4 }] });
    expect(await anyone.state(11)).toEqual(await anyone.state());
  });

  test('is found with its id in capitals, or a slash after it', async () => {
    expect((await app.request('GET', `/v1/games/${game.id.toUpperCase()}/`)).body.id).toBe(game.id);
  });

  test('me gives a seat its own casters and prompts', async () => {
    const table = await gameWithCaster(app, 'totem');
    await table.seats.Ana.send({ type: 'rest', length: 'day' });

    expect(await table.seats.Ana.me()).toMatchObject({ seat: 2, casters: [{ name: 'Mira' }], prompts: [] });
    expect(await table.gm.me()).toMatchObject({ role: 'gm', casters: [], prompts: [{ kind: 'approve' }] });
  });

  test('reading and asking for odds write nothing', async () => {
    const calls = await app.callsOf(() =>
      Promise.all([gm.state(), gm.state(3), gm.me(), gm.entries(), gm.replay(4), gm.odds(ROLL), gm.inclusionProof(4)]),
    );

    expect(new Set(calls)).toEqual(new Set(['Query', 'BatchGetItem']));
  });
});

describe('a private game', async () => {
  const hidden = await newGame(app, 'spirit', { visibility: 'private' });
  const routes = ROUTES.filter(({ path }) => path.includes('{game}'));
  const QUERIES = { proveInclusion: '?seq=1', proveConsistency: '?from=1' };
  const BODIES = { sendPost: { ref: 'https://forum.example/1', text: '/csat' } };

  test.each(routes)('answers $id for outsiders as a game that is not there does', async ({ id, method, path }) => {
    const ask = async (gameId, token) => {
      const url = path.replace('{game}', gameId).replace(/\{\w+\}/g, '1') + (QUERIES[id] ?? '');
      const body = method === 'post' ? (BODIES[id] ?? ROLL) : undefined;
      return (await app.request(method.toUpperCase(), url, { token, body })).body;
    };

    for (const token of [undefined, 'nonsense', gm.token]) {
      expect(await ask(hidden.id, token)).toEqual(await ask('0'.repeat(32), token));
      expect((await ask(hidden.id, token)).code).toBe('game-not-found');
    }
  });

  test('is read by its seats, until they are removed', async () => {
    expect((await hidden.seats.Bo.state()).visibility).toBe('private');

    await hidden.gm.send({ type: 'remove-seat', seat: 'Bo' });

    await expect(hidden.seats.Bo.state()).rejects.toMatchObject({ status: 404 });
  });

  test('is not read with the operator key, which can still give its GM a new token', async () => {
    const locked = await newGame(app, 'spirit', { visibility: 'private' });
    expect((await app.request('GET', locked.path, { token: OPERATOR_KEY })).status).toBe(404);

    const { body } = await post(app, locked, OPERATOR_KEY, { type: 'reset-seat', seat: 1 });

    expect([body.entry.seat, (await app.client.game(locked.id, body.token).me()).seat]).toEqual([0, 1]);
    await expect(locked.gm.me()).rejects.toMatchObject({ status: 404 });
  });
});

test('the operator pages through every game once', async () => {
  const list = async (query) => (await app.request('GET', `/v1/games?${query}`, { token: OPERATOR_KEY })).body;
  await Promise.all([newGame(app), newGame(app)]);
  const { games } = await list('');

  const first = await list('limit=2');
  const rest = await list(`from=${first.next}`);

  expect([[...first.games, ...rest.games], rest.next]).toEqual([games, null]);
  expect(games.find(({ id }) => id === game.id)).toMatchObject({ name: 'A test', ruleset: 'defiant' });
});

test('a join link holds its token in the fragment, and the log holds none', async () => {
  const table = await newGame(app);

  const { token, joinLink } = await table.gm.send({ type: 'add-seat', name: 'Cy' });

  expect(new URL(joinLink).hash).toContain(token);
  expect(JSON.stringify(await table.export())).not.toContain(token);
});

test('a page on another site may call the API with a token', async () => {
  const { status, headers } = await app.request('OPTIONS', `${game.path}/commands`);

  expect([status, headers.get('access-control-allow-origin')]).toEqual([204, '*']);
  expect(headers.get('access-control-allow-headers')).toContain('Idempotency-Key');
  expect(headers.get('access-control-allow-credentials')).toBeNull();
});
