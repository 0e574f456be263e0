import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { gateway } from '../../../src/lambda/gateway.ts';
import { bareInstance, ROLL } from '../../support/instances.ts';
import { newGame, testDatabase } from '../../support/service.ts';

const database = await testDatabase();
const app = bareInstance(database);
const REF = 'https://forum.example/t/7?page=2#p12';
const seqs = ({ records }) => records.map(({ entry }) => entry.seq);
const isHeld = (request) => Promise.race([request.then(() => false), sleep(100, true)]);

test('?ref= finds the entries of one post', async () => {
  const { gm } = await newGame(app);
  for (const ref of [REF, `${REF}0`, undefined, REF]) await gm.send({ ...ROLL, ref });

  expect(seqs(await gm.entries({ ref: REF }))).toEqual([3, 6]);
});

describe('?wait=', () => {
  test('answers at once if there is an entry, and with an empty page when its time is up', async () => {
    const { gm } = await newGame(app);

    expect(seqs(await gm.entries({ from: 2, wait: 25 }))).toEqual([2]);
    expect(await gm.entries({ from: 3, wait: 1 })).toMatchObject({ records: [], next: null });
    await expect(gm.entries({ wait: 26 })).rejects.toThrow('wait: must be at most 25');
  });

  test('holds until an entry passes its filter', async () => {
    const { gm } = await newGame(app);
    const waiting = gm.entries({ from: 3, ref: REF, wait: 25 });
    await gm.send(ROLL);
    expect(await isHeld(waiting)).toBe(true);

    await gm.send({ ...ROLL, ref: REF });

    expect(seqs(await waiting)).toEqual([4]);
  });

  test('on Lambda, finds the entry that another instance appends', async () => {
    const { gm, path } = await newGame(app);
    const other = bareInstance(database);
    const requestContext = { domainName: 'dice.example', http: { method: 'GET', path: `${path}/entries` } };
    const event = { version: '2.0', rawPath: `${path}/entries`, rawQueryString: 'from=3&wait=25', headers: {} };
    const waiting = gateway(async () => other.app, console)({ ...event, requestContext });
    expect(await isHeld(waiting)).toBe(true);

    await gm.send(ROLL);

    expect(seqs(JSON.parse((await waiting).body))).toEqual([3]);
  });

  test('keeps no other reader waiting, however many wait', async () => {
    const { gm, anyone } = await newGame(app);
    const waiting = [gm, anyone].flatMap((one) => Array.from({ length: 12 }, () => one.entries({ from: 3, wait: 25 })));

    expect([(await gm.state()).seq, (await anyone.state()).seq]).toEqual([2, 2]);

    await gm.send(ROLL);
    expect((await Promise.all(waiting)).flatMap(seqs)).toEqual(Array(24).fill(3));
  });

  test('gives nothing to a seat that is removed meanwhile', async () => {
    const { gm, seats } = await newGame(app, 'spirit', { visibility: 'private' });
    const waiting = seats.Ana.entries({ from: 3, wait: 25 }).catch((error) => error.code);
    expect(await isHeld(waiting)).toBe(true);

    await gm.send({ type: 'remove-seat', seat: 'Ana' });

    expect(await waiting).toBe('game-not-found');
  });
});

describe('If-None-Match', () => {
  test.each(['', '/entries', '/summary', '/me'])('gets 304 from ~%s until there is a new entry', async (route) => {
    const { gm, path } = await newGame(app);
    const get = (tag) => app.request('GET', path + route, { token: gm.token, headers: { 'If-None-Match': tag } });
    const etag = (await get('"1"')).headers.get('etag');

    for (const tag of [etag, `W/${etag}`, '"1", "2-gzip"']) {
      const { status, text, headers } = await get(tag);
      expect([status, text, headers.get('etag')]).toEqual([304, '', '"2"']);
    }
    await gm.send(ROLL);
    expect((await get(etag)).status).toBe(200);
  });

  test('with ?wait= holds until the tag is out of date', async () => {
    const { gm, path } = await newGame(app);
    const waiting = app.request('GET', `${path}/entries?wait=25`, { headers: { 'If-None-Match': '"2"' } });
    expect(await isHeld(waiting)).toBe(true);

    await gm.send(ROLL);

    expect(seqs((await waiting).body)).toEqual([0, 1, 2, 3]);
  });

  test('tells an outsider nothing of a private game', async () => {
    const { path } = await newGame(app, 'spirit', { visibility: 'private' });

    expect((await app.request('GET', path, { headers: { 'If-None-Match': '*' } })).status).toBe(404);
  });
});
