import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { exportLines } from '../../src/client/export.ts';
import { ApiError, createClient } from '../../src/exports/client.ts';
import { newGame, PUBLIC_URL, startService, testDatabase } from '../support/service.ts';

const service = startService(await testDatabase());
const ROLL = { type: 'roll', dice: '2d6' };

const through = (fetch, { id, gm }) => createClient({ url: `${PUBLIC_URL}/`, fetch }).game(id, gm.token);

test('a command whose answer is lost is sent again, and made once', async () => {
  const game = await newGame(service, 'spirit', { players: [] });
  let calls = 0;
  const losesTheFirstAnswer = async (url, init) => {
    const response = await service.app.request(url, init);
    if (++calls === 1) throw new TypeError('fetch failed');
    return response;
  };

  const { entry } = await through(losesTheFirstAnswer, game).send(ROLL);

  expect([calls, entry.seq, (await game.gm.state()).seq]).toEqual([2, 1, 1]);
});

test.each(['Тема-12', '火🔥', 'café', 'two\nlines'])('the key %j works, and is not another', async (idempotencyKey) => {
  const { gm } = await newGame(service, 'spirit', { players: [] });
  const seqOf = async (key) => (await gm.send(ROLL, { idempotencyKey: key })).entry.seq;

  expect([await seqOf(idempotencyKey), await seqOf(`${idempotencyKey}3`), await seqOf(idempotencyKey)]).toEqual([
    1, 2, 1,
  ]);
});

/** A server that takes requests, and at most begins to answer them. */
async function silentServer(begin = () => {}) {
  const server = createServer((_, response) => begin(response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, server };
}

test.each([
  ['says nothing', undefined],
  ['stops in mid-answer', (response) => response.writeHead(200, { 'Content-Type': 'application/json' }).write('{')],
])('a server that %s is given up', async (_, begin) => {
  const { url } = await silentServer(begin);

  const state = createClient({ url, timeout: 100, retries: 1 }).game('g').state();

  await expect(state).rejects.toMatchObject({ status: 0, code: 'timeout' });
});

test('a wait does not count against the timeout', async () => {
  const { id } = await newGame(service, 'spirit', { players: [] });
  const game = createClient({ url: PUBLIC_URL, fetch: service.app.request, timeout: 900, retries: 0 }).game(id);

  expect((await game.entries({ from: 1, wait: 1 })).records).toEqual([]);
});

test('a signal, the client’s or a call’s, ends a request and its connection', async () => {
  const { url, server } = await silentServer();
  const calls = [
    (signal) => createClient({ url, signal }).game('g').state(),
    (signal) => createClient({ url }).game('g').send(ROLL, { signal }),
  ];

  for (const call of calls) {
    const stop = new AbortController();
    const failed = call(stop.signal).catch((reason) => reason);
    const [{ socket }] = await once(server, 'request');
    stop.abort('Enough');

    expect(await failed).toBe('Enough');
    await new Promise((resolve) => socket.on('close', resolve));
  }
});

test('a signal ends the pause between two tries', async () => {
  const stop = new AbortController();
  const busy = () => {
    setTimeout(() => stop.abort('Enough'), 20);
    return new Response(null, { status: 503, headers: { 'Retry-After': '59' } });
  };

  await expect(createClient({ url: PUBLIC_URL, fetch: busy, signal: stop.signal }).rulesets()).rejects.toBe('Enough');
});

test('a refusal is thrown at once, with its status, code and detail', async () => {
  const game = await newGame(service, 'spirit', { players: [] });
  let calls = 0;
  const counting = (url, init) => ++calls && service.app.request(url, init);

  const error = await through(counting, game)
    .send(ROLL, { ifMatch: 7 })
    .catch((thrown) => thrown);

  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({ status: 412, code: 'game-moved-on', message: 'The last entry is 0, not 7.' });
  expect(calls).toBe(1);
});

test('a page from some other service is an error, and not an answer', async () => {
  const game = await newGame(service, 'spirit', { players: [] });
  const html = () => new Response('<p>Welcome</p>', { headers: { 'Content-Type': 'text/html' } });

  await expect(through(html, game).state()).rejects.toMatchObject({ status: 200, code: 'unexpected-answer' });
});

test('a GM manages a webhook from adding it to deleting it', async () => {
  const receiver = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  onTestFinished(() => receiver.close().closeAllConnections());
  await once(receiver, 'listening');
  const { webhooks } = (await newGame(service, 'spirit', { players: [] })).gm;

  const { id, secret } = await webhooks.add({ url: `http://127.0.0.1:${receiver.address().port}/` });

  expect(await webhooks.ping(id)).toMatchObject({ ok: true });
  expect((await webhooks.attempts(id)).attempts).toHaveLength(1);
  expect((await webhooks.rotate(id)).secret).not.toBe(secret);
  expect(await webhooks.resume(id)).toMatchObject({ id, status: 'active' });
  expect(await webhooks.resend(id, 1)).toMatchObject({ id, next: 1 });
  expect((await webhooks.list()).webhooks).toEqual([await webhooks.get(id)]);
  await webhooks.delete(id);
  expect(await webhooks.list()).toEqual({ webhooks: [] });
});

test('neither a token nor a command follows a redirect, though a read with no token does', async () => {
  const seen = [];
  const server = createServer(({ url }, response) => {
    seen.push(url);
    if (url === '/moved') response.writeHead(200, { 'content-type': 'application/json' }).end('{"seq":7}');
    else response.writeHead(307, { location: '/moved' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const client = createClient({ url: `http://127.0.0.1:${server.address().port}` });

  await expect(client.game('g', 'seat1_a').state()).rejects.toMatchObject({ code: 'redirected' });
  await expect(client.game('g').send({ type: 'secret-roll' })).rejects.toMatchObject({ code: 'redirected' });

  expect(seen).not.toContain('/moved');
  expect(await client.game('g').state()).toEqual({ seq: 7 });
});

test('a token that cannot be a header is not quoted in the error', async () => {
  const error = await service.client
    .game('g', 'seat1_secret\nmore')
    .state()
    .catch((thrown) => thrown);

  expect(error).toMatchObject({ code: 'bad-token', message: expect.not.stringContaining('secret') });
});

test('an export still verifies once a program has normalised its file', async () => {
  const game = await newGame(service, 'spirit', { players: ['Zoë', '한글'] });
  await game.gm.send({ ...ROLL, label: 'ﬁre Å ①', note: 'é e\u0301 🔥' });
  const exported = await game.export();
  const file = [...exportLines(exported)].join('');

  for (const form of ['NFC', 'NFD', 'NFKC', 'NFKD']) expect(JSON.parse(file.normalize(form))).toEqual(exported);
  expect((await audit(JSON.parse(file.normalize('NFD')))).verdict).toBe('verified');
});
