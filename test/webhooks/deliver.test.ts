import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { holdNext, hookedGame } from '../support/receiver.ts';
import { testDatabase } from '../support/service.ts';

const database = await testDatabase();

const hooked = (answer, more) => hookedGame(database, answer, more);

describe('workers', () => {
  it('that start together on one endpoint send each entry once, in order', async () => {
    const { receiver, game } = await hooked();
    await game.roll(20);
    await game.project();
    const [first, second] = game.queue;

    await Promise.all([first, first, second, second].map((job) => game.run(job)));

    expect(receiver.seqs()).toEqual(Array.from({ length: 20 }, (_, index) => index + 3));
  });

  it('wait out the lease of one that stalls, which cannot move the cursor back afterwards', async () => {
    const { receiver, game, hook } = await hooked();
    await game.roll(3);
    const [job] = game.queue;
    const held = holdNext(receiver);
    const stalled = game.run(job);
    await held.arrived();

    const { againAt } = await game.run(job);
    expect(againAt - game.clock.now()).toBe(30_000);
    game.clock.advance(30_000);
    await game.run(job);
    held.release(204);
    await stalled;

    expect(receiver.seqs()).toEqual([3, 3, 4, 5]);
    expect(await game.hooks.get(hook)).toMatchObject({ next: 6 });
  });

  it('do not miss an entry made during their last request, for which no job is sent', async () => {
    const { receiver, game } = await hooked();
    await game.roll();
    const held = holdNext(receiver);
    const working = game.work();
    await held.arrived();

    await game.roll();
    await game.project();
    expect(game.queue).toEqual([]);
    held.release(204);

    expect(await working).toEqual([0]);
    await game.work();
    expect(receiver.seqs()).toEqual([3, 4]);
  });

  it('hand back a backlog when their time is up, and the next run goes on from there', async () => {
    const { receiver, game } = await hooked(() => sleep(350, 204));
    await game.roll(3);
    const [job] = game.queue;

    expect(await game.run(job, { budgetMs: 300 })).toEqual({ againAt: game.clock.now() });
    expect(receiver.requests.length).toBeLessThanOrEqual(1);
    receiver.answer = () => 204;

    expect(await game.run(job)).toEqual({});
    expect(receiver.seqs()).toEqual([3, 4, 5]);
  });

  it('take up a resend that comes during a request, whatever that request’s answer', async () => {
    const { receiver, game, hook } = await hooked();
    await game.roll();
    const held = holdNext(receiver);
    const working = game.work();
    await held.arrived();

    await game.hooks.act(hook, 'resend', { from: 0 });
    held.release(410);
    await working;

    expect(receiver.seqs()).toEqual([3, 0, 1, 2, 3]);
  });

  it('stop at an endpoint that is deleted during a request, and do not bring it back', async () => {
    const { receiver, game, hook } = await hooked();
    await game.roll(3);
    const held = holdNext(receiver);
    const working = game.work();
    await held.arrived();

    await game.hooks.call('DELETE', `/${hook.id}`);
    held.release(204);

    expect(await working).toEqual([]);
    expect(receiver.seqs()).toEqual([3]);
    expect((await game.hooks.call('GET', '')).body).toEqual({ webhooks: [] });
  });
});
