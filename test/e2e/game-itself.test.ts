import { expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { newGame, startService, testDatabase } from '../support/service.ts';

const service = startService(await testDatabase());
const ROLL = { type: 'roll', dice: 'd6' };

test('a game that is made private hides its past too, until it is unlisted again', async () => {
  const { path, gm, seats } = await newGame(service);
  await seats.Ana.send(ROLL);
  const routes = ['', '?at=3', '/entries', '/entries/3', '/entries/3/replay', '/luck'].map((route) => path + route);
  const statuses = (token) =>
    Promise.all(routes.map(async (route) => (await service.request('GET', route, { token })).status));
  const all = (status) => routes.map(() => status);
  expect(await statuses()).toEqual(all(200));

  await gm.send({ type: 'set-game', visibility: 'private' });
  expect([await statuses(), await statuses(seats.Ana.token)]).toEqual([all(404), all(200)]);

  await gm.send({ type: 'set-game', visibility: 'unlisted' });
  expect(await statuses()).toEqual(all(200));
});

test('a closed game is read and verified, reveals and redacts, and answers play with 409', async () => {
  const game = await newGame(service);
  const { gm, seats, path } = game;
  const secret = await gm.send({ type: 'secret-roll', dice: 'd20' });
  const noted = await seats.Ana.send({ ...ROLL, note: 'My address is…' });
  await gm.send({ type: 'close-game' });

  const { body } = await service.request('POST', `${path}/commands`, { token: seats.Ana.token, body: ROLL });
  await gm.send({ type: 'reveal', entry: secret.entry.seq });
  await seats.Ana.send({ type: 'redact', entry: noted.entry.seq });

  expect(body).toMatchObject({ status: 409, code: 'game-closed' });
  expect((await game.anyone.state()).closed).toBe(true);
  expect(await audit(await game.export())).toMatchObject({ verdict: 'verified', unrevealed: 0 });
  await gm.send({ type: 'reopen-game' });
  expect((await seats.Ana.send(ROLL)).entry.roll.n).toBe(1);
});

test('an amended roll is marked on its record, and counts once in luck', async () => {
  const { gm, seats } = await newGame(service);
  const { entry } = await seats.Ana.send(ROLL);
  const luck = await gm.luck();

  const amendment = await gm.send({ type: 'amend', entry: entry.seq, command: { ...ROLL, dice: 'd6+2' } });

  expect((await gm.entry(entry.seq)).amendedBy).toBe(amendment.entry.seq);
  expect(await gm.luck()).toEqual({ ...luck, seq: amendment.entry.seq });
});
