import { describe, expect, it, onTestFinished } from 'vitest';
import { jobProjector, jobsOwed } from '../../src/jobs/schedule.ts';
import { strikeOff } from '../../src/ledger/agenda.ts';
import { enlist } from '../../src/ledger/directory.ts';
import { openLedger } from '../../src/ledger/ledger.ts';
import { submit } from '../../src/ledger/submit.ts';
import { StoreDamage, StoreFailure } from '../../src/store/errors.ts';
import { collect } from '../../src/store/pages.ts';
import { openDatabase } from '../support/databases.ts';
import { HOUR, queuedGame, startReceiver } from '../support/receiver.ts';
import { countingStore } from '../support/service.ts';

const TICK = { kind: 'tick' };
const TIMED = { houseRules: { answerWithinHours: 100 } };
const CALL = { type: 'call', seat: 2, dice: 'd20', label: 'Spot' };

/** Tables of its own, since a sweep sees every game. No wake-up is ever delivered. */
async function deployment(settings) {
  const database = await openDatabase(process.env.LEDGER_TEST_STORE || 'sqlite');
  onTestFinished(() => database.close());
  const { store, calls } = countingStore(database);
  const game = await queuedGame(database, { store, settings });
  const runQueue = async () => {
    for (const job of game.queue.splice(0)) await game.run(job);
  };
  /** Lets hours pass with the service up, and gives the store's requests in the tick that follows. */
  const tickAfter = async (hours, more) => {
    game.clock.advance(hours * HOUR);
    await store.ops.put('service', { name: 'pulse', value: { at: game.clock.now().toISOString(), outages: [] } });
    calls.length = 0;
    await game.run(TICK, more);
    return [...calls];
  };
  const listed = async () => (await collect(store.ops.list('agenda'))).map(({ name }) => name.split('#')[0]);
  return { database, store, calls, game, runQueue, tickAfter, listed };
}

describe('the sweep', () => {
  it('finds an entry whose wake-up was lost, in a game that had been idle', async () => {
    const { game, runQueue, tickAfter, listed } = await deployment();
    const receiver = await startReceiver();
    await game.hooks.add(receiver.url);
    await runQueue();
    await tickAfter(50);
    expect(await listed()).toEqual([]);

    await game.roll();
    await tickAfter(50);
    await runQueue();

    expect(receiver.seqs()).toEqual([3]);
  });

  it('finds a resend whose job was lost', async () => {
    const { game, runQueue, tickAfter } = await deployment();
    const receiver = await startReceiver();
    const hook = await game.hooks.add(receiver.url);
    await tickAfter(50);
    await game.hooks.act(hook, 'resend', { from: 2 });
    game.queue.length = 0;

    await tickAfter(1);
    await runQueue();

    expect(receiver.seqs()).toEqual([2]);
  });

  it('keeps a game with a deadline in sight for days, and has its job waiting before it is due', async () => {
    const { game, runQueue, tickAfter, listed } = await deployment(TIMED);
    const { deadline } = (await game.gm.send(CALL)).prompts[0];

    await tickAfter(50);
    expect(game.queue).toEqual([]);
    await tickAfter(49.5);
    expect(game.queue).toEqual([{ kind: 'deadline', game: game.id, at: deadline }]);
    game.clock.advance(HOUR / 2);
    await runQueue();
    await tickAfter(50);

    expect([(await game.gm.state()).prompts, await listed()]).toEqual([[], []]);
  });

  it('makes the same requests with thirty idle games as with one, and none for games between sweeps', async () => {
    const { database, game, tickAfter } = await deployment();
    await tickAfter(50);
    const withOne = await tickAfter(1);

    const { url } = await startReceiver();
    for (let made = 0; made < 30; made++) await (await queuedGame(database)).hooks.add(url);
    await tickAfter(1);

    expect(await tickAfter(1)).toEqual(withOne);
    await game.roll();
    expect(await tickAfter(0.5)).toEqual(['GetItem', 'GetItem']);
  });

  it('costs a game one more write on each day of play', async () => {
    const { game, calls } = await deployment();
    game.clock.advance(24 * HOUR);
    calls.length = 0;

    await game.roll(3);

    expect(calls).toEqual(Array(4).fill('PutItem'));
  });

  it('finds, the first time, games that are on no agenda, and goes on from where its time ran out', async () => {
    const { database, store, game, tickAfter } = await deployment(TIMED);
    const games = [
      game,
      await queuedGame(database, { settings: TIMED }),
      await queuedGame(database, { settings: TIMED }),
    ];
    for (const { id, gm, options } of games) {
      await submit(openLedger(options), { game: id, credential: { kind: 'token', token: gm.token }, body: CALL });
      await strikeOff(store, id);
    }
    // A stop comes as soon as one job has been sent.
    const untilOneJob = () => {
      const stopping = new AbortController();
      return { signal: stopping.signal, jobs: { send: async (job) => game.queue.push(job) && stopping.abort() } };
    };

    for (const hours of [101, 0, 0]) await tickAfter(hours, untilOneJob());

    expect(game.queue.map((job) => job.game)).toEqual(games.map(({ id }) => id).sort());
  });

  it('reports a damaged game, keeps it in sight, and sees to the others', async () => {
    const { database, store, game, tickAfter, listed } = await deployment(TIMED);
    const damaged = await queuedGame(database);
    await game.gm.send(CALL);
    const read = (id, ...range) => {
      if (id === damaged.id) throw new StoreDamage('Entry 1 is damaged.');
      return store.ledger.read(id, ...range);
    };
    const ledger = openLedger({ ...game.options, store: { ...store, ledger: { ...store.ledger, read } } });

    await tickAfter(101, { ledger });

    expect(game.queue).toContainEqual(expect.objectContaining({ kind: 'deadline', game: game.id }));
    expect(game.logged).toContainEqual(expect.objectContaining({ message: 'game not swept' }));
    expect(await listed()).toContain(damaged.id);
  });
});

describe('a foe that fell just before a crash', () => {
  async function struckDown() {
    const staged = await deployment();
    const { game, store } = staged;
    await game.gm.send({ type: 'add-foe', name: 'Ghoul', hp: 5 });
    await game.project();
    const append = (id, item) =>
      item.entry.includes('open-foe') ? Promise.reject(new StoreFailure('Gone.')) : store.ledger.append(id, item);
    const dying = openLedger({ ...game.options, store: { ...store, ledger: { ...store.ledger, append } } });
    const body = { type: 'harm', targets: ['Ghoul'], amount: 5 };
    await submit(dying, { game: game.id, credential: { kind: 'token', token: game.gm.token }, body });
    const last = async () => (await game.gm.entries({ order: 'desc', limit: 1 })).records[0].entry.command.type;
    expect(await last()).toBe('harm');
    return { ...staged, last };
  }

  it.each([
    ['its wake-up', ({ game }) => game.work()],
    ['the wake-up of a new process', ({ game, store }) => jobProjector(store, { send: game.run }).catchUp(game.id)],
    [
      'the next start',
      async ({ game, store }) => Promise.all((await jobsOwed(store, game.id)).map((job) => game.run(job))),
    ],
    ['the sweep', ({ tickAfter }) => tickAfter(1)],
  ])('is opened by %s', async (_, follow) => {
    const staged = await struckDown();

    await follow(staged);

    expect(await staged.last()).toBe('open-foe');
  });

  it('is not looked for after an entry that strikes no foe', async () => {
    const { game, store } = await deployment();
    await game.gm.send({ type: 'add-foe', name: 'Ghoul', hp: 5 });
    await game.gm.send({ type: 'harm', targets: ['Ghoul'], amount: 1 });
    await game.roll();

    await jobProjector(store, { send: async (job) => game.queue.push(job) }).catchUp(game.id);

    expect(game.queue).toEqual([]);
  });
});

it('a restored game is left as it is, however overdue, until somebody plays', async () => {
  const { game, store } = await deployment(TIMED);
  await game.gm.send(CALL);
  await game.project();
  const copy = await deployment();
  for (const item of await collect(store.ledger.read(game.id, 0))) {
    await copy.store.ledger.append(game.id, { ...item, restored: game.clock.now().toISOString() });
  }
  await enlist(copy.store, game.id);
  copy.game.clock.advance(500 * HOUR);

  await copy.game.run(TICK, { ticking: true });

  expect(await copy.game.run(game.queue[0], { ticking: true })).toEqual({});
  expect([await jobsOwed(copy.store, game.id), copy.game.queue, copy.game.logged]).toEqual([[], [], []]);
  expect(await copy.store.ledger.get([{ game: game.id, seq: 4 }])).toEqual([undefined]);
});
