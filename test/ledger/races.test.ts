import { expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { bareInstance, onNextPut, post, ROLL } from '../support/instances.ts';
import { newGame, testDatabase } from '../support/service.ts';

const database = await testDatabase();

async function twoInstances() {
  const [one, two] = [bareInstance(database), bareInstance(database)];
  const game = await newGame(one);
  await two.request('GET', game.path);
  return { one, two, game, ana: game.seats.Ana.token };
}

test('50 commands at once, through two instances, give a log with no gap and no duplicate', async () => {
  const { one, two, game } = await twoInstances();
  const tokens = [game.gm.token, game.seats.Ana.token, game.seats.Bo.token];

  const answers = await Promise.all(
    Array.from({ length: 50 }, (_, n) => post(n % 2 ? one : two, game, tokens[n % 3], { ...ROLL, label: `Roll ${n}` })),
  );

  expect(answers.map(({ status }) => status)).toEqual(Array(50).fill(201));
  const exported = await game.export();
  expect(exported.records.map(({ entry }) => entry.seq)).toEqual([...Array(53).keys()]);
  for (const { body } of answers) expect(exported.records[body.entry.seq].entry).toEqual(body.entry);
  expect(new Set(exported.records.slice(3).map(({ entry }) => entry.command.label)).size).toBe(50);
  const links = answers.map(({ body }) => body.link);
  expect(await audit(exported, { links })).toMatchObject({ verdict: 'verified', rolls: 50 });
});

test('a command that loses a race is decided again, with its seat’s next roll', async () => {
  const { one, two, game, ana } = await twoInstances();
  onNextPut(one, async (send) => {
    await post(two, game, ana, ROLL);
    return send();
  });

  const { body } = await post(one, game, ana, ROLL);

  expect(body.entry).toMatchObject({ seq: 4, roll: { n: 1 } });
  expect(one.woken).toEqual([0, 1, 2, 4]);
});

test('a token that is reset while its command is in flight stores nothing', async () => {
  const { one, two, game, ana } = await twoInstances();
  onNextPut(one, async (send) => {
    await post(two, game, game.gm.token, { type: 'reset-seat', seat: 'Ana' });
    return send();
  });

  expect((await post(one, game, ana, ROLL)).status).toBe(401);
  expect((await game.gm.state()).seq).toBe(3);
});

test('a put that succeeded and was repeated by the SDK counts once', async () => {
  const { one, game, ana } = await twoInstances();
  onNextPut(one, async (send) => {
    await send();
    return send();
  });

  const { status, body } = await post(one, game, ana, ROLL);

  expect([status, body.entry.seq, (await game.gm.state()).seq]).toEqual([201, 3, 3]);
});

test('an instance that is behind catches up before it refuses a token or a name', async () => {
  const { two, game } = await twoInstances();
  const { token } = await game.gm.send({ type: 'add-seat', name: 'Cy' });
  expect((await post(two, game, token, ROLL)).status).toBe(201);

  await game.gm.send({ type: 'add-caster', name: 'Mira', seat: 'Cy' });
  expect((await post(two, game, token, { ...ROLL, caster: 'Mira' })).status).toBe(201);
});

test('If-Match is judged by the ledger, not by a cache that is behind', async () => {
  const { two, game, ana } = await twoInstances();
  await game.gm.send(ROLL);

  expect((await post(two, game, ana, ROLL, { 'If-Match': '"2"' })).status).toBe(412);
  await game.gm.send(ROLL);
  expect((await post(two, game, ana, ROLL, { 'If-Match': '"4"' })).status).toBe(201);
});

test('a command that loses every race gives up with a 503 that shows no roll', async () => {
  const { two, game, ana } = await twoInstances();
  const append = async (id, item) => {
    await post(two, game, game.gm.token, { type: 'next-round' });
    return database.store.ledger.append(id, item);
  };
  const loser = bareInstance(database, { store: { ...database.store, ledger: { ...database.store.ledger, append } } });

  const { status, headers, body } = await post(loser, game, ana, ROLL);

  expect([status, headers.get('retry-after'), body.code]).toEqual([503, '1', 'game-busy']);
  expect(Object.keys(body)).toEqual(['type', 'title', 'status', 'code', 'detail']);
  expect([loser.logged, loser.woken]).toEqual([[], []]);
  expect((await game.gm.entries({ seat: 'Ana' })).records).toEqual([]);
});

test('an entry is never earlier than the one before, whatever an instance’s clock says', async () => {
  const { game, ana } = await twoInstances();
  const slow = bareInstance(database, { now: () => new Date('2001-01-01T00:00:00Z') });

  expect((await post(slow, game, ana, ROLL)).body.entry.at).toBe((await game.gm.entry(2)).entry.at);
});
