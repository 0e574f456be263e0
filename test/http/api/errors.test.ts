import { describe, expect, test } from 'vitest';
import { gameWithCaster } from '../../support/casters.ts';
import { bareInstance, post, ROLL } from '../../support/instances.ts';
import { newGame, OPERATOR_KEY, testDatabase } from '../../support/service.ts';

const database = await testDatabase();
const app = bareInstance(database);
const game = await gameWithCaster(app, 'spirit', { sheet: { spirit: 3 } });
const other = await newGame(app);
const [gm, ana, bo] = [game.gm, game.seats.Ana, game.seats.Bo].map(({ token }) => token);

const nested = (depth) => `{"type":"roll","dice":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
const padded = (bytes) => JSON.stringify(ROLL).padEnd(bytes);
const command = (token, body, headers) => () => post(app, game, token, body, headers);
const get = (path, options) => () => app.request('GET', path.replace('~', game.path), options);
const create = (token, body) => () => app.request('POST', '/v1/games', { token, body });

test.each([
  [400, 'unreadable-body', 'is empty', command(gm, '')],
  [400, 'unreadable-body', 'not JSON', command(gm, '{"type": "roll",')],
  [400, 'unreadable-body', 'not UTF-8', command(gm, Buffer.from('{"note":"ë"}', 'latin1'))],
  [400, 'unreadable-body', 'half of a Unicode', command(gm, '{"note":"\\ud83d"}')],
  [400, 'unreadable-body', 'too large', command(gm, '{"entry":1e999}')],
  [400, 'unreadable-body', '__proto__', command(gm, '{"__proto__":{}}')],
  [400, 'unreadable-body', 'more than 16 deep', command(gm, nested(17))],
  [400, 'unreadable-body', 'more than 16 deep', command(gm, nested(16_000))],
  [401, 'token-required', 'a seat’s token', command(undefined, ROLL)],
  [401, 'bad-token', 'not valid for this game', command(other.gm.token, ROLL)],
  [401, 'bad-token', 'not valid for this game', command(ana.replace('seat2', 'seat1'), ROLL)],
  [401, 'bad-token', 'Bearer <token>', command(undefined, ROLL, { Authorization: gm })],
  [401, 'bad-token', 'not valid for this game', get('~', { token: 'nonsense' })],
  [401, 'token-required', 'a seat’s token', get('~/me')],
  [401, 'token-required', 'the operator key', get('/v1/games')],
  [401, 'bad-token', 'not the operator key', create(gm, { name: 'Mine', ruleset: 'spirit' })],
  [403, 'gm-only', 'Only a GM', command(ana, { type: 'next-round' })],
  [403, 'not-your-caster', 'Mira is played by another seat', command(bo, game.cast)],
  [403, 'needs-seat', 'operator key', command(OPERATOR_KEY, ROLL)],
  [403, 'needs-seat', 'operator key', command(OPERATOR_KEY, { type: 'answer', prompt: 'p_1', choice: 'no' })],
  [404, 'game-not-found', 'no such game', get(`/v1/games/${'0'.repeat(32)}`)],
  [404, 'game-not-found', 'no such game', get('/v1/games/games/entries')],
  [404, 'entry-not-found', 'the last is 5', get('~/entries/6')],
  [404, 'entry-not-found', 'the last is 5', get('~/entries/999999999/replay')],
  [404, 'entry-not-found', 'the last is 5', get('~?at=6')],
  [404, 'entry-not-found', 'a whole number', get('~/entries/-1')],
  [404, 'route-not-found', '/docs', get('/v1/nothing')],
  [405, 'method-not-allowed', 'takes GET', () => app.request('DELETE', `${game.path}/entries/1`, { token: gm })],
  [409, 'not-enough-spirit', 'Mira has 3 Spirit; Bolt costs 5.', command(ana, game.cast)],
  [409, 'unknown-name', '“Mira”', get('~/entries?caster=Myra')],
  [412, 'game-moved-on', 'The last entry is 5, not 4.', command(gm, ROLL, { 'If-Match': '"4"' })],
  [413, 'body-too-large', '32 KB', command(gm, padded(32 * 1024 + 1))],
  [413, 'body-too-large', '32 KB', command(gm, padded(40_000), { 'Content-Length': '40000' })],
  [422, 'invalid-field', 'body: must be a JSON object', command(gm, [ROLL])],
  [422, 'invalid-field', 'type: is required', command(gm, {})],
  [422, 'invalid-field', 'dice: is required', command(gm, { type: 'roll' })],
  [422, 'invalid-field', 'dice: must be text', command(gm, nested(16))],
  [422, 'invalid-field', 'lable: is not a known field', command(gm, { ...ROLL, lable: 'Spot' })],
  [422, 'invalid-field', 'targets.0.abjuration: is required', command(ana, { ...game.cast, targets: [{ name: 'X' }] })],
  [422, 'invalid-field', 'If-Match: must be', command(gm, ROLL, { 'If-Match': 'latest' })],
  [422, 'invalid-field', 'Idempotency-Key: must have', command(gm, ROLL, { 'Idempotency-Key': 'k'.repeat(256) })],
  [422, 'invalid-field', 'limit: must be at most 1000', get('~/entries?limit=1001')],
  [422, 'invalid-field', 'from: is given more than once', get('~/entries?from=1&from=2')],
  [422, 'invalid-field', 'form: is not a known field', get('~/entries?form=1')],
  [422, 'invalid-field', 'at: must be a number', get('~?at=now')],
  [422, 'invalid-field', 'size: must be at most 6', get('~/proofs/inclusion?seq=1&size=7')],
  [422, 'invalid-field', 'ruleset: must be one of spirit', create(OPERATOR_KEY, { name: 'Mine', ruleset: 'chess' })],
])('%i %s, saying “%s”, writes nothing', async (status, code, detail, send) => {
  let answer = {};
  const calls = await app.callsOf(async () => {
    answer = await send();
  });

  expect(answer.body).toMatchObject({ type: 'about:blank', status, code, detail: expect.stringContaining(detail) });
  expect([answer.status, answer.headers.get('content-type')]).toEqual([status, 'application/problem+json']);
  expect(answer.headers.get('www-authenticate')).toBe(status === 401 ? 'Bearer' : null);
  expect(calls).not.toContain('PutItem');
  expect(app.logged).toEqual([]);
});

test.each([
  ['of exactly 32 KB', padded(32 * 1024)],
  ['with a BOM and CRLF', `\ufeff${JSON.stringify(ROLL, null, 2).replaceAll('\n', '\r\n')}`],
])('a body %s is read', async (_, body) => {
  expect((await post(app, other, other.gm.token, body)).body.entry.command).toEqual(ROLL);
});

test('a store that does not answer gives a 503 with Retry-After, while /health stays up', async () => {
  const cut = bareInstance(database);
  const refused = Object.assign(new Error('A private detail'), { code: 'ECONNRESET' });
  cut.sdk.middlewareStack.add(() => () => Promise.reject(refused), { step: 'deserialize' });

  const { status, headers, body, text } = await post(cut, game, gm, ROLL);

  expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'store-unavailable', '1']);
  expect(text).not.toContain('private detail');
  expect((await cut.request('GET', '/health', { headers: { Authorization: 'Basic eA==' } })).status).toBe(200);
});

describe('rates', () => {
  async function limited(commandsPerMinute) {
    const clock = { time: Date.parse('2030-05-05T23:00:15Z') };
    const settings = { commandsPerMinute, now: () => new Date(clock.time) };
    const instance = bareInstance(database, settings);
    const table = await newGame(instance, 'spirit', { players: ['Ana'] });
    const send = (token, body = ROLL, headers = {}) => post(instance, table, token, body, headers);
    return { clock, settings, instance, table, send, ana: table.seats.Ana.token };
  }

  test('a seat over its commands a minute waits for the next, at every instance, and other seats do not', async () => {
    const { clock, settings, table, send, ana } = await limited(3);
    for (const key of 'abc') await send(ana, ROLL, { 'Idempotency-Key': key });

    const { status, headers, body } = await post(bareInstance(database, settings), table, ana, ROLL);

    expect([status, body.code, headers.get('retry-after')]).toEqual([429, 'too-fast', '45']);
    expect((await table.gm.state()).seq).toBe(4);
    expect((await send(table.gm.token)).status).toBe(201);
    expect((await send(ana, ROLL, { 'Idempotency-Key': 'a' })).status).toBe(201);
    clock.time += 45_000;
    expect((await send(ana)).status).toBe(201);
  });

  test('a player’s 2,001st entry of a day waits for midnight, and a GM’s does not', async () => {
    const { clock, instance, table, send, ana } = await limited(600);
    await send(ana);
    // Two thousand real entries would take seconds, so the cached counts are moved on instead.
    const { activity } = instance.ledger.games.cached(table.id);
    for (const seat of [1, 2]) activity[seat].inDay = 1999;
    for (const token of [ana, table.gm.token, table.gm.token]) expect((await send(token)).status).toBe(201);

    const { body, headers } = await send(ana);

    expect([body.status, body.code, headers.get('retry-after')]).toEqual([429, 'daily-limit', '3585']);
    clock.time += 3_585_000;
    expect((await send(ana)).status).toBe(201);
  });
});
