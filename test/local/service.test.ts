import { describe, expect, it } from 'vitest';
import { eventually, HOUR, startReceiver, testClock, webhooksOf } from '../support/receiver.ts';
import { newGame, startService, testDatabase } from '../support/service.ts';

const database = await testDatabase();
const ROLL = { type: 'roll', dice: 'd6' };

describe('the local service', () => {
  it('lets a hanging receiver hold up no command, endpoint or stop, and sends its entries after a restart', async () => {
    const service = startService(database, { timeoutMs: HOUR });
    const [slow, quick] = [await startReceiver(() => {}), await startReceiver()];
    const game = await newGame(service);
    const hook = await webhooksOf(service, game).add(slow.url);
    await webhooksOf(service, game).add(quick.url);

    for (const _ of [3, 4, 5]) await game.gm.send(ROLL);
    await eventually(() => expect([slow.seqs(), quick.seqs()]).toEqual([[3], [3, 4, 5]]));
    await service.stop();

    slow.answer = () => 204;
    const restarted = startService(database);
    await restarted.recover();
    await restarted.idle();
    expect(slow.seqs()).toEqual([3, 3, 4, 5]);
    expect((await webhooksOf(restarted, game).attempts(hook)).map(({ ok }) => ok)).toEqual([true, true, true]);
  });

  it('retries on its timers', async () => {
    const service = startService(database, { retrySchedule: [3100] });
    const receiver = await startReceiver(() => (receiver.requests.length === 1 ? 500 : 204));
    const game = await newGame(service);
    await webhooksOf(service, game).add(receiver.url);

    await game.gm.send(ROLL);

    await eventually(() => expect(receiver.seqs()).toEqual([3, 3]));
  });

  it('gives back at start the time that it was down, once, and tells its webhooks', async () => {
    const clock = testClock();
    const service = startService(database, { now: clock.now });
    await service.recover();
    const receiver = await startReceiver();
    const game = await newGame(service, 'spirit', { houseRules: { answerWithinHours: 1 } });
    await game.gm.send({ type: 'call', seat: 2, dice: 'd20', label: 'Spot' });
    await webhooksOf(service, game).add(receiver.url);
    await service.idle();
    await service.stop();
    clock.advance(30 * HOUR);

    for (const _ of ['first start', 'second start']) {
      const restarted = startService(database, { now: clock.now });
      await restarted.recover();
      await restarted.idle();
      await restarted.stop();
      expect(restarted.logged).toEqual([]);
    }

    expect(receiver.requests.map(({ body }) => body.data.entry.command)).toEqual([{ type: 'extend', hours: 41 }]);
    expect(await game.gm.state()).toMatchObject({
      seq: 4,
      prompts: [{ deadline: new Date(+clock.now() + 12 * HOUR).toISOString() }],
    });
  });
});
