import { describe, expect, it } from 'vitest';
import { runJob } from '../../src/jobs/run-job.ts';
import { jobProjector } from '../../src/jobs/schedule.ts';
import { openLedger } from '../../src/ledger/ledger.ts';
import { collect } from '../../src/store/pages.ts';
import { asRestored } from '../../src/webhooks/endpoints.ts';
import { HOUR, queuedGame, startReceiver } from '../support/receiver.ts';
import { countingStore, testDatabase } from '../support/service.ts';

const database = await testDatabase();

async function failing() {
  const receiver = await startReceiver(() => [503, { 'Retry-After': '3600' }]);
  const game = await queuedGame(database);
  await game.hooks.add(receiver.url);
  await game.roll();
  return { game, receiver };
}

describe('the job projector', () => {
  it('spends two reads on a game with no webhook or deadline, and sends nothing', async () => {
    const { store, calls } = countingStore(database);
    const game = await queuedGame(database, { store });
    await game.project();
    await game.roll();
    calls.length = 0;

    await game.project();

    expect(calls).toEqual(['Query', 'Query']);
    expect(game.queue).toEqual([]);
  });

  it('leaves one job waiting for a failing endpoint, however many entries come', async () => {
    const { game, receiver } = await failing();
    await game.project();
    await game.project();
    expect(await game.work()).toEqual([HOUR]);

    for (let made = 0; made < 5; made++) {
      await game.roll();
      await game.project();
    }

    expect(game.queue).toHaveLength(1);
    expect(receiver.requests).toHaveLength(1);
  });

  it('replaces a delivery job that was lost, once its time has passed', async () => {
    const { game, receiver } = await failing();
    await game.work();
    game.queue.length = 0;
    receiver.answer = () => 200;
    game.clock.advance(HOUR);

    await game.roll();
    await game.work();

    expect(receiver.seqs()).toEqual([3, 3, 4]);
  });

  it('sends nothing for a restored endpoint until a GM resumes it, and then at once', async () => {
    const { game, receiver } = await failing();
    await game.work();
    game.queue.length = 0;
    receiver.answer = () => 204;

    for (const row of await collect(database.store.ops.list(game.id))) {
      await database.store.ops.put(game.id, asRestored(row));
    }
    game.clock.advance(HOUR);
    await game.roll();
    await game.work();

    const [hook] = (await game.gm.webhooks.list()).webhooks;
    expect([hook, receiver.seqs()]).toMatchObject([{ status: 'paused', pausedBecause: 'restored', behind: 2 }, [3]]);
    await game.hooks.act(hook, 'resume');
    await game.work();
    expect(receiver.seqs()).toEqual([3, 3, 4]);
  });

  it('does nothing, nor does a job, for a game whose entry 0 is not restored yet', async () => {
    const { game } = await failing();
    const { store } = database;
    const id = 'f'.repeat(32);
    for (const item of await collect(store.ledger.read(game.id, 1))) await store.ledger.append(id, item);
    for (const row of await collect(store.ops.list(game.id))) await store.ops.put(id, row);
    const sent = [];
    const worker = { ...game.options, ledger: openLedger(game.options) };

    await jobProjector(store, { send: async (job) => sent.push(job) }).catchUp(id);

    expect(sent).toEqual([]);
    expect(await runJob(worker, { ...game.queue[0], game: id })).toEqual({});
    expect(await runJob(worker, { kind: 'deadline', game: id, at: new Date().toISOString() })).toEqual({});
  });
});
