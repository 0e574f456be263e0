import { once } from 'node:events';
import { get } from 'node:http';
import { serve } from '@hono/node-server';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createApp } from '../../../src/http/app.ts';
import { addressOf } from '../../../src/http/limits/caller.ts';
import { bareInstance, post, ROLL } from '../../support/instances.ts';
import { eventually } from '../../support/receiver.ts';
import { newGame, OPERATOR_KEY, testDatabase, testOptions } from '../../support/service.ts';

const database = await testDatabase();
const limited = () => bareInstance(database, { commandsPerMinute: 600 });

async function statusesOf(times, request) {
  const statuses = new Set();
  for (let made = 0; made < times; made++) statuses.add((await request(made)).status);
  return [...statuses];
}

describe('the allowance', () => {
  beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
  afterEach(() => vi.useRealTimers());

  it('stops a visitor after 1,200 requests, at the API and the pages, and comes back with time', async () => {
    const app = limited();
    const { id, path } = await newGame(app);

    expect(await statusesOf(1200, () => app.request('GET', path))).toEqual([200]);

    const [json, page] = [await app.request('GET', path), await app.request('GET', `/g/${id}`)];
    expect(json).toMatchObject({ status: 429, body: { code: 'too-many-requests' } });
    expect(json.headers.get('access-control-allow-origin')).toBe('*');
    expect(page).toMatchObject({ status: 429, text: expect.stringContaining('<h1>') });
    expect([json, page].map(({ headers }) => headers.get('retry-after'))).toEqual(['1', '1']);
    const elsewhere = { headers: { 'X-Forwarded-For': '203.0.113.9' } };
    expect((await app.request('GET', path, elsewhere)).status).toBe(200);
    vi.advanceTimersByTime(1000);
    expect(await statusesOf(20, () => app.request('GET', path))).toEqual([200]);
    expect((await app.request('GET', path)).status).toBe(429);
  });

  it('lets a stranger with made-up tokens lock out no seat at the same address, even of a game not at hand', async () => {
    const app = limited();
    const [attacked, other] = [await newGame(app), await newGame(limited())];
    const forged = (made) => post(app, attacked, `seat1_${String(made).padStart(40, '0')}`, ROLL);

    expect(await statusesOf(1201, forged)).toEqual([401, 429]);

    const cookie = { headers: { Cookie: `seat-${other.id}=${other.gm.token}` } };
    const answers = [
      await app.request('GET', `/g/${other.id}`, cookie),
      await post(app, attacked, attacked.gm.token, ROLL),
      await app.request('GET', '/v1/games', { token: OPERATOR_KEY }),
      await app.request('GET', `/g/${other.id}/join`),
      await app.request('GET', '/assets/site.css'),
      await app.request('OPTIONS', `${other.path}/commands`),
    ];
    expect(answers.map(({ status }) => status)).toEqual([200, 201, 200, 200, 200, 204]);
  });

  it('stops the commands of a seat that is refused 1,200 times, and not its reads or another seat', async () => {
    const app = limited();
    const game = await newGame(app);
    const { token } = game.seats.Ana;

    expect(await statusesOf(1200, () => post(app, game, token, '{'))).toEqual([400]);

    expect((await post(app, game, token, ROLL)).body.code).toBe('too-many-requests');
    expect((await app.request('GET', game.path, { token })).status).toBe(200);
    expect((await post(app, game, game.seats.Bo.token, ROLL)).status).toBe(201);
  });
});

describe('an address', () => {
  const from = (address, forwardedFor) => addressOf({ address }, forwardedFor);

  it.each([
    ['203.0.113.9', '198.51.100.1'],
    ['::ffff:203.0.113.9', undefined],
    ['127.0.0.1', '203.0.113.9'],
    ['::1', '198.51.100.1, 203.0.113.9:4711, 10.0.0.2'],
    ['172.17.0.1', 'unknown, 203.0.113.9'],
  ])('%s, forwarding for %s, is 203.0.113.9', (address, forwardedFor) => {
    expect(from(address, forwardedFor)).toBe('203.0.113.9');
  });

  it('of IPv6 stands for its /64', () => {
    expect(from('2001:db8:1:2::1')).toBe(from('::1', '[2001:db8:1:2:ffff::9]:443'));
    expect(from('2001:db8:1:2::1')).not.toBe(from('2001:db8:1:3::1'));
  });
});

it('makes no more large answers for a reader who takes none, serves the seats meanwhile, and goes on after', async () => {
  const { ledger, ...instance } = bareInstance(database);
  const game = await newGame(instance);
  for (let made = 0; made < 300; made++) await game.gm.send({ ...ROLL, note: '🔥'.repeat(1000) });
  const app = createApp({ ...testOptions(database).options, ledger });
  const count = { asked: 0, answered: 0 };
  // Answers are held back here, since how much a socket takes from a reader who reads nothing is up to the system.
  const reader = { taking: false, unsent: [] };
  const fetch = async (request, env) => {
    if (!request.url.includes('limit')) return app.fetch(request, env);
    const { outgoing } = env;
    const end = outgoing.end.bind(outgoing);
    outgoing.end = (...body) => (reader.taking ? end(...body) : reader.unsent.push(() => end(...body)));
    count.asked++;
    const response = await app.fetch(request, env);
    count.answered++;
    return response;
  };
  const server = serve({ fetch, hostname: '127.0.0.1', port: 0 });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}${game.path}`;
  const bytes = Buffer.byteLength((await instance.request('GET', `${game.path}/entries?limit=1000`)).text);
  // Half of 34 MB, less the 8 MB that the next needs, is what may be unsent when one more starts.
  const fit = Math.floor((9 * 2 ** 20) / bytes) + 1;

  const readers = Array.from({ length: 20 }, async () => {
    const [response] = await once(get(`${url}/entries?limit=1000`, { agent: false }), 'response');
    return response.resume().statusCode;
  });
  await eventually(() => expect(count).toEqual({ asked: 20, answered: fit }));
  const seated = await globalThis.fetch(url, { headers: { Authorization: `Bearer ${game.gm.token}` } });

  expect([seated.status, count.answered]).toEqual([200, fit]);
  reader.taking = true;
  for (const send of reader.unsent) send();
  expect(await Promise.all(readers)).toEqual(Array(20).fill(200));
});
