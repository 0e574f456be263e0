import { describe, expect, test } from 'vitest';
import { bareInstance, onNextPut, post, ROLL } from '../../support/instances.ts';
import { newGame, OPERATOR_KEY, testDatabase } from '../../support/service.ts';

const database = await testDatabase();
const app = bareInstance(database);
const key = (value) => ({ 'Idempotency-Key': value });

async function table(instance = app) {
  const game = await newGame(instance);
  const send = (body, headers, { token } = game.gm) => post(instance, game, token, body, headers);
  return { game, send, last: async () => (await game.gm.state()).seq };
}

describe('Idempotency-Key', () => {
  test('gives the first answer again after the game has moved on, quoted or bare, in any layout', async () => {
    const { send, last } = await table();
    const first = await send(ROLL, key('post-1'));
    await send({ type: 'call', seat: 'Ana', dice: 'd6', label: 'Spot' });

    const again = await send(`{ "dice": "${ROLL.dice}",\n "type": "roll" }`, key('"post-1"'));

    expect([again.status, again.body, await last()]).toEqual([201, first.body, 4]);
    expect([first, again].map(({ headers }) => headers.get('idempotent-replayed'))).toEqual([null, 'true']);
  });

  test('with another body is refused', async () => {
    const { send, last } = await table();
    await send(ROLL, key('k'));

    const { status, body } = await send({ ...ROLL, note: 'Again' }, key('k'));

    expect([status, body.code, await last()]).toEqual([422, 'idempotency-key-reused', 3]);
  });

  test('of a refused command is not kept', async () => {
    const { send } = await table();
    await send({ type: 'roll', dice: 'many' }, key('k'));

    expect((await send(ROLL, key('k'))).status).toBe(201);
  });

  test('belongs to its seat, so another cannot fetch a token with it', async () => {
    const { game, send } = await table();
    const invite = { type: 'add-seat', name: 'Cy' };
    const first = await send(invite, key('k'));

    expect((await send(invite, key('k'), game.seats.Ana)).status).toBe(403);
    expect((await send(ROLL, key('k'), game.seats.Ana)).body.entry.seq).toBe(4);
    expect((await send(invite, key('k'))).body.token).toBe(first.body.token);
  });

  test('recovers an entry whose put succeeded and whose answer was lost', async () => {
    const instance = bareInstance(database);
    const { game, send, last } = await table(instance);
    onNextPut(instance, async (put) => {
      await put();
      throw Object.assign(new Error('Timed out'), { $metadata: {} });
    });
    expect((await send(ROLL, key('k'))).body.code).toBe('store-unavailable');

    const { body } = await send(ROLL, key('k'));

    expect([body.entry, await last()]).toEqual([(await game.gm.entry(3)).entry, 3]);
    expect(instance.woken).toContain(3);
  });

  test('finds the same game when its creation is repeated, anywhere', async () => {
    const create = (instance, name) =>
      instance.request('POST', '/v1/games', {
        token: OPERATOR_KEY,
        body: { name, ruleset: 'totem' },
        headers: key('g'),
      });

    const [one, two] = await Promise.all([create(app, 'Ford'), create(bareInstance(database), 'Ford')]);

    expect([one.status, two.status, two.body]).toEqual([201, 201, one.body]);
    expect((await app.client.game(one.body.id, two.body.token).me()).role).toBe('gm');
    expect((await create(app, 'Bridge')).body.code).toBe('idempotency-key-reused');
  });

  test('is not needed for a creation whose put the SDK repeats', async () => {
    const instance = bareInstance(database);
    onNextPut(instance, (put) => put().then(put));

    expect((await (await newGame(instance)).gm.state()).seq).toBe(2);
  });
});

describe('If-Match', () => {
  test.each(['"2"', '2', 'W/"2"', '"2-gzip"', 'W/"2-zstd"', '"2--gzip"', '*'])(
    '%s runs a command after entry 2',
    async (tag) => {
      const { send } = await table();

      expect((await send(ROLL, { 'If-Match': tag })).headers.get('etag')).toBe('"3"');
    },
  );

  test('is still a condition once a proxy has marked it', async () => {
    const { send } = await table();

    expect((await send(ROLL, { 'If-Match': 'W/"1-gzip"' })).status).toBe(412);
    expect((await send(ROLL, { 'If-Match': '"2-3"' })).status).toBe(422);
  });

  test('takes the ETag of the state, and lets one of two commands through', async () => {
    const { game, send } = await table();
    const headers = { 'If-Match': (await app.request('GET', game.path)).headers.get('etag') };

    const both = await Promise.all([
      send(ROLL, headers),
      post(bareInstance(database), game, game.gm.token, ROLL, headers),
    ]);

    expect(both.map(({ status }) => status).sort()).toEqual([201, 412]);
  });

  test('does not stand in the way of a repeat', async () => {
    const { send } = await table();
    const headers = { 'If-Match': '"2"', ...key('k') };
    const first = await send(ROLL, headers);

    expect((await send(ROLL, headers)).body).toEqual(first.body);
  });
});

test('a proxy’s own password is no token', async () => {
  const [open, closed] = [await newGame(app), await newGame(app, 'spirit', { visibility: 'private' })];
  const headers = { Authorization: 'Basic Z206c2VjcmV0' };

  expect((await app.request('GET', open.path, { headers })).status).toBe(200);
  expect((await app.request('GET', closed.path, { headers })).status).toBe(404);
  expect((await post(app, open, undefined, ROLL, headers)).body.code).toBe('token-required');
});
