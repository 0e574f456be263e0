import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createTimers } from '../../src/local/timers.ts';
import { StoreDamage } from '../../src/store/errors.ts';

const DAY = 86_400_000;
const JOB = { kind: 'deadline', game: 'a-game', at: '2030-01-01T00:00:00.000Z' };

function timersOf(...results) {
  const run = vi.fn(async () => results.shift()?.() ?? {});
  const log = { error: vi.fn() };
  return { run, log, timers: createTimers(run, () => new Date(), log) };
}

const again = (ms) => () => ({ againAt: new Date(Date.now() + ms) });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('local timers', () => {
  it('run a job again at its time, days later', async () => {
    const { run, timers } = timersOf(again(2 * DAY));
    await timers.send(JOB);
    await timers.idle();

    vi.advanceTimersByTime(2 * DAY - 1);
    expect(run).toHaveBeenCalledTimes(1);
    vi.advanceTimersByTime(1);
    expect(run).toHaveBeenCalledTimes(2);
  });

  it('report a damaged game once, and do not try it again', async () => {
    const { run, log, timers } = timersOf(() => Promise.reject(new StoreDamage('Entry 4 is damaged.')));
    await timers.send(JOB);
    await timers.idle();

    vi.advanceTimersByTime(DAY);

    expect([run.mock.calls.length, log.error.mock.calls.length]).toEqual([1, 1]);
  });

  it('notice within half a minute that the machine slept past a job’s time', async () => {
    const { run, timers } = timersOf(again(7 * DAY));
    await timers.send(JOB);
    await timers.idle();

    vi.setSystemTime(Date.now() + 7 * DAY);
    vi.advanceTimersByTime(30_000);

    expect(run).toHaveBeenCalledTimes(2);
  });

  it('fold the copies of a running job into one more run', async () => {
    const { run, timers } = timersOf();

    for (const copy of [JOB, { ...JOB }, { ...JOB }]) timers.send(copy);
    expect(run).toHaveBeenCalledTimes(1);
    await timers.idle();

    expect(run).toHaveBeenCalledTimes(2);
  });

  it('log a job that throws, and try it again', async () => {
    const { run, log, timers } = timersOf(() => Promise.reject(new Error('The store is down.')));
    await timers.send(JOB);

    await vi.advanceTimersByTimeAsync(5000);

    expect(log.error).toHaveBeenCalledTimes(1);
    expect(run).toHaveBeenCalledTimes(2);
  });

  it('leave nothing to run once stopped', async () => {
    const { run, timers } = timersOf(again(1000));
    await timers.send(JOB);
    await timers.idle();

    await timers.stop();
    await timers.send(JOB);

    expect(vi.getTimerCount()).toBe(0);
    expect(run).toHaveBeenCalledTimes(1);
  });
});
