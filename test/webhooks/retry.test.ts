import { describe, expect, it } from 'vitest';
import { HOUR, hookedGame, queuedGame, startReceiver } from '../support/receiver.ts';
import { testDatabase } from '../support/service.ts';

const database = await testDatabase();

const hooked = (answer, more) => hookedGame(database, answer, more);

describe('a receiver that fails', () => {
  it('is retried on the schedule under one id, then paused, and loses nothing when resumed', async () => {
    const { receiver, game, hook } = await hooked(() => 500);
    await game.roll(2);

    for (const seconds of [5, 5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560, 5120, ...Array(13).fill(7200)]) {
      expect(await game.work()).toEqual([seconds * 1000]);
      game.clock.advance(seconds * 1000);
    }
    expect(await game.work()).toEqual([]);

    expect(receiver.seqs()).toEqual(Array(26).fill(3));
    expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
    expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-timestamp'])).size).toBe(26);
    expect(await game.hooks.get(hook)).toMatchObject({ status: 'paused', pausedBecause: 'failing', next: 3 });

    receiver.answer = () => 200;
    await game.hooks.act(hook, 'resume');
    await game.work();
    expect(receiver.seqs().slice(26)).toEqual([3, 4]);
  });

  it.each([8, 21, 700, 9000])('for %i s is caught up in no more than that time again', async (seconds) => {
    const { receiver, game, hook } = await hooked();
    const back = game.clock.now().getTime() + seconds * 1000;
    receiver.answer = () => (game.clock.now() < back ? 502 : 204);
    await game.roll(2);

    for (let [wait] = await game.work(); wait !== undefined; [wait] = await game.work()) game.clock.advance(wait);

    expect(await game.hooks.get(hook)).toMatchObject({ status: 'active', behind: 0 });
    expect(game.clock.now() - back).toBeLessThanOrEqual(seconds * 1000);
  });

  it('is left alone by a job that runs early, and tried at once on resume', async () => {
    const { receiver, game, hook } = await hooked(() => 500);
    await game.roll();
    await game.work();
    game.clock.advance(1000);

    expect(await game.work()).toEqual([4000]);
    expect(receiver.seqs()).toEqual([3]);
    expect(await game.hooks.get(hook)).toMatchObject({ status: 'retrying', behind: 1 });

    receiver.answer = () => 200;
    await game.hooks.act(hook, 'resume');
    expect(await game.work()).toEqual([]);
    expect(receiver.seqs()).toEqual([3, 3]);
  });

  it.each([
    ['standard', 410],
    ['discord', 404],
    ['discord', 401],
  ])('is paused at once in the %s format by %i, with its cursor kept', async (format, status) => {
    const { receiver, game, hook } = await hooked(() => status, { format });
    await game.roll();
    await game.work();
    await game.roll();

    expect(await game.work()).toEqual([]);

    expect(receiver.requests).toHaveLength(1);
    expect(await game.hooks.get(hook)).toMatchObject({ status: 'paused', pausedBecause: 'gone', next: 3, behind: 2 });
  });

  it.each([
    ['120', 120_000],
    ['99999999999999999999', 24 * HOUR],
    ['soon', 5000],
    ['-3', 5000],
  ])('with 429 and Retry-After %s is tried again in %i ms', async (header, wait) => {
    const { game } = await hooked(() => [429, { 'Retry-After': header }]);
    await game.roll();

    expect(await game.work()).toEqual([wait]);
  });

  it('with a date in Retry-After is tried again then', async () => {
    const { receiver, game } = await hooked();
    const date = new Date(game.clock.now().getTime() + HOUR).toUTCString();
    receiver.answer = () => [503, { 'Retry-After': date }];
    await game.roll();

    expect(await game.work()).toEqual([Date.parse(date) - game.clock.now()]);
  });

  it('cannot keep a worker spinning with Retry-After: 0', async () => {
    const { receiver, game } = await hooked(() => [429, { 'Retry-After': '0' }]);
    await game.roll();

    expect(await game.work()).toEqual([5000]);
    expect(receiver.requests).toHaveLength(11);
  });

  it('is not followed to where it redirects', async () => {
    const elsewhere = await startReceiver();
    const { game, hook } = await hooked(() => [307, { Location: elsewhere.url }]);
    await game.roll();

    expect(await game.work()).toEqual([5000]);

    expect(elsewhere.connections).toBe(0);
    expect(await game.hooks.attempts(hook)).toMatchObject([
      { seq: 3, ok: false, status: 307, error: expect.stringContaining('set acceptRedirects') },
    ]);
  });

  it('has not failed by redirecting if acceptRedirects is set, and is still not followed', async () => {
    const elsewhere = await startReceiver();
    const answer = ({ seq }) => [{ 3: 302, 4: 303, 5: 304 }[seq], { Location: elsewhere.url }];
    const { receiver, game, hook } = await hooked(answer, { acceptRedirects: true });
    await game.roll(3);

    await game.work();

    expect([receiver.seqs(), elsewhere.connections]).toEqual([[3, 4, 5], 0]);
    expect(await game.hooks.get(hook)).toMatchObject({ acceptRedirects: true, status: 'retrying', next: 5 });
  });

  it('by hanging is given up on and retried', async () => {
    const { game, hook } = await hooked(() => {});
    await game.roll();

    expect(await game.work({ timeoutMs: 50 })).toEqual([5000]);

    expect(await game.hooks.attempts(hook)).toMatchObject([{ ok: false, error: 'There was no answer within 0.05 s.' }]);
  });

  it('leaves a bounded log, with none of what it answered', async () => {
    const { receiver, game, hook } = await hooked(() =>
      receiver.requests.length <= 25 ? [500, {}, 'db-7.internal'] : 200,
    );
    await game.roll(12);

    await game.work({ retrySchedule: Array(30).fill(0) });

    const attempts = await game.hooks.attempts(hook);
    expect(attempts.map(({ status }) => status)).toEqual([...Array(10).fill(200), ...Array(20).fill(500)]);
    expect(JSON.stringify([attempts, game.logged])).not.toContain('internal');
  });
});

describe('a Discord channel', () => {
  it('is posted to in its thread, waiting for confirmation and pinging nobody', async () => {
    const receiver = await startReceiver();
    const game = await queuedGame(database);
    await game.hooks.add(`${receiver.url}?thread_id=42`, { format: 'discord' });
    const { link } = await game.gm.send({ type: 'roll', dice: 'd6' });

    await game.work();

    expect(receiver.requests[0].url).toBe('/hook?thread_id=42&wait=true');
    expect(receiver.requests[0].body).toEqual({
      content: expect.stringContaining(link),
      allowed_mentions: { parse: [] },
    });
    expect(receiver.requests[0].headers['user-agent']).toMatch(/^DiscordBot \(https?:\/\/[^\s,]+, \d+\.\d+\.\d+\)$/);
  });

  it('that is a forum is said to need a thread, and gets what it missed once it has one', async () => {
    const answer = ({ url }) => (url.includes('thread_id') ? 200 : [400, {}, '{"message": "No.", "code": 220001}']);
    const { receiver, game, hook } = await hooked(answer, { format: 'discord' });
    await game.roll();
    await game.work();
    expect((await game.hooks.get(hook)).lastAttempt.error).toContain('?thread_id=');

    await game.hooks.act(hook, 'change', { url: `${receiver.url}?thread_id=7` });
    await game.work();

    expect(await game.hooks.get(hook)).toMatchObject({ format: 'discord', status: 'active', behind: 0 });
  });

  it('is left alone for the fractional seconds of its 429', async () => {
    const { game } = await hooked(() => [429, { 'Retry-After': '65' }, '{"retry_after": 64.57}'], {
      format: 'discord',
    });
    await game.roll();

    expect(await game.work()).toEqual([64_570]);
  });

  it('is left alone once a success says that the allowance is spent', async () => {
    const spent = { 'X-RateLimit-Remaining': '0', 'X-RateLimit-Reset-After': '7.5' };
    const { receiver, game, hook } = await hooked(() => [200, spent], { format: 'discord' });
    await game.roll(2);

    expect(await game.work()).toEqual([7500]);

    expect(receiver.requests).toHaveLength(1);
    expect(await game.hooks.get(hook)).toMatchObject({ status: 'active', next: 4 });
  });
});
