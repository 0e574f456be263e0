import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { createApp } from '../../../src/http/app.ts';
import { openLedger } from '../../../src/ledger/ledger.ts';
import { discordTable, PUBLIC_KEY, signed, startDiscord, threadOf } from '../../support/discord.ts';
import { callers, countingStore, startService, testDatabase, testOptions } from '../../support/service.ts';

const database = await testDatabase();
const service = startDiscord(database);
const PING = JSON.stringify({ id: '1', type: 1 });
const post = (request, to = service) => to.request('POST', '/discord/interactions', request);
const withHeader = (name, value) => ({ body: PING, headers: { ...signed(PING).headers, [name]: value } });

test('a signed ping is answered with a pong', async () => {
  const { status, body } = await post(signed(PING));

  expect([status, body]).toEqual([200, { type: 1 }]);
});

test.each([
  ['no signature', () => ({ body: PING })],
  ['another key’s signature', () => signed(PING, { key: generateKeyPairSync('ed25519').privateKey })],
  ['a changed body', () => ({ ...signed(PING), body: `${PING} ` })],
  ['a changed timestamp', () => withHeader('X-Signature-Timestamp', String(Math.floor(Date.now() / 1000) - 9))],
  ['a signature that is not hex', () => withHeader('X-Signature-Ed25519', 'z'.repeat(128))],
  ['a timestamp six minutes old', () => signed(PING, { at: Date.now() - 360_000 })],
  ['a timestamp six minutes ahead', () => signed(PING, { at: Date.now() + 360_000 })],
])('a request with %s gets 401', async (_, request) => {
  expect((await post(request())).status).toBe(401);
});

test('without a public key the endpoint is not there', async () => {
  expect((await post(signed(PING), startService(database))).status).toBe(404);
});

test.each(['{', '[]', '{"id":"1","type":2}', '{"id":"1","type":99}'])('the signed body %s gets 400', async (body) => {
  expect((await post(signed(body))).status).toBe(400);
});

test('an interaction may be larger than a body of the API, up to 256 KB', async () => {
  const padded = (size) => signed(JSON.stringify({ id: '1', type: 1, message: { content: 'x'.repeat(size) } }));

  expect((await post(padded(100_000))).status).toBe(200);
  expect((await post(padded(300_000))).status).toBe(413);
});

test('a process that has not seen a long game answers in a fixed few requests', async () => {
  const table = await discordTable(service, 'defiant');
  await table.addCaster('Odile', 'Ana', { spells: [{ name: 'Dewlight', tier: 0, paradigm: 'Tide' }] });
  for (let round = 0; round < 100; round++) await table.game.gm.send({ type: 'next-round' });
  await service.idle();
  const cold = async (act) => {
    const { store, calls } = countingStore(database);
    const read = [];
    const ledger = {
      ...store.ledger,
      async *read(...range) {
        for await (const page of store.ledger.read(...range)) {
          read.push(...page);
          yield page;
        }
      },
    };
    // As on Lambda, the app alone: no projector shares its store.
    const { options } = testOptions(database, { store: { ...store, ledger }, discordPublicKey: PUBLIC_KEY });
    const fresh = { ...callers(createApp({ ...options, ledger: openLedger(options) })), logged: [] };
    await act(table.Ana.with({ service: fresh, channel: threadOf(table.channel) }));
    return { calls, fromSnapshot: read.every(({ seq }) => seq >= 30) };
  };
  // The thread's link beside its channel's; then the snapshot beside the users; then the entries since.
  const load = ['GetItem', 'GetItem', 'Query', 'Query', 'Query'];
  const costs = (...more) => ({ calls: [...load, ...more], fromSnapshot: true });

  expect(await cold((ana) => ana.complete('cast', { spell: 'd' }))).toEqual(costs());
  expect(await cold((ana) => ana.slash('sheet'))).toEqual(costs());
  expect(await cold((ana) => ana.slash('replay', { entry: 100 }))).toEqual(costs('Query', 'Query', 'Query'));
  expect(await cold((ana) => ana.slash('cast', { spell: 'Dewlight' }))).toEqual(costs('PutItem'));
});
