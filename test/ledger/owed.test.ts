import { describe, expect, onTestFinished, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { exportGame } from '../../src/client/export.ts';
import { appendOwed, markRestore } from '../../src/ledger/owed.ts';
import { submit } from '../../src/ledger/submit.ts';
import { collect } from '../../src/store/pages.ts';
import { openDatabase } from '../support/databases.ts';
import { bareInstance, post, ROLL, rollUntil, takeSnapshots } from '../support/instances.ts';
import { newGame, testDatabase } from '../support/service.ts';

const database = await testDatabase();
const BLOW = { type: 'harm', targets: ['Ghoul'], amount: 5 };
const BACKUP = '2026-01-01T03:00:00.000Z';

const itemsOf = ({ store }, { id }, from = 0) => collect(store.ledger.read(id, from));
const commandsFrom = async (where, game, from) =>
  (await itemsOf(where, game, from)).map(({ entry }) => JSON.parse(entry).command.type);
const verdictOf = async (app, game, links) =>
  audit(await exportGame(app.client.game(game.id, game.gm.token)), { links });

/** Entry 3 adds a Ghoul of 5 hit points. */
async function withGhoul(settings, overrides) {
  const game = await newGame(bareInstance(database, overrides), 'totem', settings);
  await game.gm.send({ type: 'add-foe', name: 'Ghoul', hp: 5 });
  return game;
}

/** An instance that runs `around(append)` in place of each append of an opening. */
function onOpening(around) {
  const { ledger } = database.store;
  const append = (id, item) =>
    item.entry.includes('"open-foe"') ? around(() => ledger.append(id, item)) : ledger.append(id, item);
  return bareInstance(database, { store: { ...database.store, ledger: { ...ledger, append } } });
}

/** Entry 4 fells the Ghoul, and the process ends before it can append another. */
async function crashed(game) {
  await post(
    onOpening(() => Promise.reject(new Error('killed'))),
    game,
    game.gm.token,
    BLOW,
    { 'Idempotency-Key': 'blow' },
  );
  expect((await commandsFrom(database, game, 0)).at(-1)).toBe('harm');
  return game;
}

describe('a foe that falls', () => {
  test('is opened before the answer, and its hit points are a GM’s alone until then', async () => {
    const game = await withGhoul();
    const hp = () =>
      Promise.all([game.gm, game.seats.Ana, game.anyone].map(async (who) => (await who.state()).foes[0].hp));
    expect(await hp()).toEqual([5, null, null]);
    await game.gm.send(BLOW);
    expect([await commandsFrom(database, game, 4), await hp()]).toEqual([
      ['harm', 'open-foe'],
      [5, 5, 5],
    ]);
  });

  test('just before a crash is opened ahead of the next command, whose If-Match still holds', async () => {
    const game = await crashed(await withGhoul());
    const app = bareInstance(database);
    expect((await post(app, game, game.seats.Ana.token, ROLL, { 'If-Match': '"4"' })).status).toBe(201);
    expect(await commandsFrom(database, game, 4)).toEqual(['harm', 'open-foe', 'roll']);
    expect((await verdictOf(app, game)).verdict).toBe('verified');
  });

  test('just before a crash is opened by a job, once, from a snapshot too', async () => {
    const game = await withGhoul();
    await rollUntil(game, 30);
    await crashed(game);
    await takeSnapshots(database, game);
    for (const _ of [1, 2]) await appendOwed(bareInstance(database).ledger, game.id);
    expect(await commandsFrom(database, game, 31)).toEqual(['harm', 'open-foe']);
  });

  test('is struck once when the blow is sent again after the crash', async () => {
    const game = await crashed(await withGhoul());
    const { body } = await post(bareInstance(database), game, game.gm.token, BLOW, { 'Idempotency-Key': 'blow' });
    expect([body.entry.seq, (await game.gm.state()).foes[0].damage]).toEqual([4, 5]);
  });

  test('is opened once when two instances race, and before the other’s command', async () => {
    const game = await withGhoul();
    const other = bareInstance(database);
    const one = onOpening(async (append) => {
      await post(other, game, game.gm.token, { type: 'heal', targets: ['Ghoul'], amount: 5 });
      return append();
    });
    expect((await post(one, game, game.gm.token, BLOW)).status).toBe(201);
    expect(await commandsFrom(database, game, 4)).toEqual(['harm', 'open-foe', 'heal']);
    expect((await verdictOf(one, game)).verdict).toBe('verified');
  });
});

/** Another server, with the game's entries as `change` leaves them. */
async function copyOf(game, change) {
  const copy = await openDatabase('sqlite');
  onTestFinished(copy.close);
  for (const item of change(await itemsOf(database, game))) await copy.store.ledger.append(game.id, item);
  return copy;
}

describe('a restored game', () => {
  const restoredTo = (game, size) =>
    copyOf(game, (items) => items.slice(0, size).map((item) => ({ ...item, restored: BACKUP })));

  test('gets no mark from a read, a refusal, a job or the clock', async () => {
    const game = await withGhoul({ houseRules: { answerWithinHours: 1 } });
    await game.gm.send({ type: 'call', seat: 'Ana', dice: 'd6', label: 'Spot' });
    await crashed(game);
    const copy = await restoredTo(game, 6);
    const later = new Date(Date.now() + 100 * 3_600_000);
    const app = bareInstance(copy, { now: () => later });
    const ana = game.seats.Ana.token;
    const byTheClock = () =>
      submit(app.ledger, {
        game: game.id,
        credential: { kind: 'clock' },
        body: { type: 'answer', prompt: 'p_4', choice: 'pass' },
      });

    const answers = [
      await app.request('GET', game.path),
      await post(app, game, ana, { type: 'next-round' }),
      await post(app, game, ana, ROLL, { 'If-Match': '"3"' }),
    ];
    await appendOwed(app.ledger, game.id);
    await expect(byTheClock()).rejects.toMatchObject({ code: 'awaiting-play' });
    expect([answers.map(({ status }) => status), await commandsFrom(copy, game, 6)]).toEqual([[200, 403, 412], []]);

    expect((await post(app, game, ana, ROLL, { 'If-Match': '"5"' })).status).toBe(201);
    await post(app, game, ana, ROLL);
    expect(await commandsFrom(copy, game, 6)).toEqual(['mark-restore', 'open-foe', 'roll', 'roll']);
    await expect(byTheClock(), 'its deadline starts afresh').rejects.toMatchObject({ code: 'not-due' });
    expect((await verdictOf(app, game)).verdict).toBe('verified');
  });

  test('rolls new dice, reveals an old secret roll, and says why a lost link fails', async () => {
    const game = await withGhoul();
    const kept = await game.gm.send({ type: 'secret-roll', dice: 'd100' });
    const lost = await game.gm.send(ROLL);
    const app = bareInstance(await restoredTo(game, 5));
    const gm = app.client.game(game.id, game.gm.token);

    const { entry } = await gm.send(ROLL);
    await gm.send({ type: 'reveal', entry: 4 });

    expect([entry.seq, entry.roll.n, entry.roll.proof === lost.entry.roll.proof]).toEqual([6, 0, false]);
    expect(await verdictOf(app, game, [kept.link])).toMatchObject({
      verdict: 'verified',
      restores: [{ seq: 5, backupAt: BACKUP }],
    });
    expect(await verdictOf(app, game, [lost.link])).toMatchObject({ verdict: 'unverifiable', reason: 'restored' });
  });

  test('is marked by the operator when it was put back by other means, closed or not', async () => {
    const game = await withGhoul();
    await game.gm.send({ type: 'close-game' });
    await markRestore(bareInstance(database).ledger, game.id, BACKUP);
    expect(await commandsFrom(database, game, 5)).toEqual(['mark-restore']);
  });
});

test('after a clock that jumped a year ahead is put right, the rate limit still counts by the minute', async () => {
  let time = Date.parse('2026-06-01T12:00:00.000Z');
  const overrides = { now: () => new Date(time), commandsPerMinute: 5 };
  const game = await withGhoul({}, overrides);
  const statuses = async (count) => {
    const app = bareInstance(database, overrides);
    const all = [];
    while (all.length < count) all.push((await post(app, game, game.seats.Ana.token, ROLL)).status);
    return all;
  };
  const YEAR = 365 * 86_400_000;
  time += YEAR;
  await statuses(1);
  time -= YEAR;

  expect(await statuses(6)).toEqual([201, 201, 201, 201, 201, 429]);
  expect(await statuses(1), 'on another instance').toEqual([429]);
  time += 60_000;
  expect(await statuses(1)).toEqual([201]);
  expect((await audit(await game.export())).verdict).toBe('verified');
});

test.each([1, 3])('a history whose entry %i is damaged is not extended', async (seq) => {
  const game = await withGhoul();
  const spoil = (item) => (item.seq === seq ? { ...item, entry: item.entry.replace(/Ana|Ghoul/g, 'Eve') } : item);
  const copy = await copyOf(game, (items) => items.map(spoil));

  expect((await post(bareInstance(copy), game, game.gm.token, ROLL)).status).toBeGreaterThanOrEqual(500);
  expect(await commandsFrom(copy, game, 4)).toEqual([]);
});
