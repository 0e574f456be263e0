import { describe, expect, it, onTestFinished } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { beat } from '../../src/jobs/pulse.ts';
import { openLedger } from '../../src/ledger/ledger.ts';
import { openDatabase } from '../support/databases.ts';
import { HOUR, queuedGame } from '../support/receiver.ts';

const MINUTE = 60_000;
const TICKING = { ticking: true };

/** A game with a prompt that has `leftMs` to go at the last beat, on tables of its own. */
async function waiting(leftMs, { pulse = true } = {}) {
  const database = await openDatabase(process.env.LEDGER_TEST_STORE || 'sqlite');
  onTestFinished(() => database.close());
  const game = await queuedGame(database, { settings: { houseRules: { answerWithinHours: 48 } } });
  const call = () => game.gm.send({ type: 'call', seat: 2, dice: 'd20', label: 'Spot' });
  await call();
  await game.project();
  game.clock.advance(48 * HOUR - leftMs);
  const value = { at: game.clock.now().toISOString(), outages: [] };
  if (pulse) await database.store.ops.put('service', { name: 'pulse', value });
  return {
    ...game,
    call,
    start: () => beat(openLedger(game.options), true),
    tick: () => game.run({ kind: 'tick' }, TICKING),
    byClock: async () => (await game.gm.entries({ seat: '0' })).records.map(({ entry }) => entry.command),
    left: async () => (await game.gm.state()).prompts.map(({ deadline }) => Date.parse(deadline) - game.clock.now()),
  };
}

describe('after an outage', () => {
  it.each([
    ['with a day left gets back the 30 hours', 24 * HOUR, 30 * HOUR, [30]],
    ['with a day left gets back 20 minutes as an hour', 24 * HOUR, 20 * MINUTE, [1]],
    ['with 3 minutes left gets 12 hours to notice', 3 * MINUTE, 30 * HOUR, [42]],
    ['with 3 minutes left gets as long to notice as it lasted', 3 * MINUTE, 2 * HOUR, [4]],
    ['that fell due in a restart gets an hour', 2000, 5000, [2]],
    ['with 10 minutes left after a restart gets an hour', 10 * MINUTE, 5000, [1]],
    ['with an hour left after a restart needs no entry', HOUR, 5000, []],
    ['with a day left gets back 70 days', 24 * HOUR, 1680 * HOUR, [720, 720, 240]],
  ])('a prompt %s, once', async (_, leftMs, downMs, hours) => {
    const game = await waiting(leftMs);
    game.clock.advance(downMs);

    await game.start();
    await Promise.all([game.work(TICKING), game.tick(), game.tick()]);
    game.clock.advance(MINUTE);
    await game.tick();

    expect(await game.byClock()).toEqual(hours.map((given) => ({ type: 'extend', hours: given })));
    expect((await audit(await game.export())).verdict).toBe('verified');
  });

  it('a deadline’s job that runs before any tick defaults nobody, as when a machine wakes', async () => {
    const game = await waiting(HOUR);
    game.clock.advance(8 * HOUR);

    await game.work(TICKING);

    expect(await game.left()).toEqual([8 * HOUR]);
    expect(await game.work(TICKING)).toEqual([8 * HOUR]);
  });

  it('the default is given once the time that was given back has run out', async () => {
    const game = await waiting(MINUTE);
    game.clock.advance(10 * MINUTE);

    for (let minute = 0; minute < 112; minute++) {
      await game.tick();
      await game.work(TICKING);
      game.clock.advance(MINUTE);
    }

    expect(await game.byClock()).toMatchObject([{ type: 'extend', hours: 2 }, { type: 'answer' }]);
  });

  it('a prompt whose time was up before it began is defaulted', async () => {
    const game = await waiting(-MINUTE);
    game.clock.advance(5 * HOUR);

    await game.work(TICKING);

    expect(await game.byClock()).toMatchObject([{ type: 'answer' }]);
  });

  it('a prompt that opened later gets nothing', async () => {
    const game = await waiting(HOUR);
    game.clock.advance(5 * HOUR);
    await game.start();
    game.clock.advance(1000);
    await game.seats.Ana.send({ type: 'answer', prompt: (await game.gm.state()).prompts[0].id, choice: 'roll' });
    await game.call();

    await game.tick();

    expect(await game.byClock()).toEqual([]);
  });

  it('of unknown length, as at the first start after 1.0.0, an overdue prompt gets 12 hours', async () => {
    const game = await waiting(-100 * HOUR, { pulse: false });

    await game.work(TICKING);

    expect(await game.left()).toEqual([12 * HOUR]);
  });

  it('a closed game is left alone, and its deadline has a job again once it is reopened', async () => {
    const game = await waiting(HOUR);
    await game.gm.send({ type: 'close-game' });
    game.clock.advance(5 * HOUR);
    await game.tick();
    expect(await game.work(TICKING)).toEqual([]);

    await game.gm.send({ type: 'reopen-game' });

    expect([await game.work(TICKING), await game.byClock(), game.logged]).toEqual([[48 * HOUR], [], []]);
  });
});
