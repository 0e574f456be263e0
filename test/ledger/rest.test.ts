import { expect, it, onTestFinished, vi } from 'vitest';
import { openLedger } from '../../src/ledger/ledger.ts';
import { restingAfter } from '../../src/ledger/rest.ts';

it('answers, and lets timers and other games in, between one long work of a game and its next', async () => {
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => time);
  onTestFinished(() => clock.mockRestore());
  const ledger = openLedger({});
  const order = [];
  const long = (name) => () => {
    time += 50;
    order.push(name);
    throw new Error(`${name} is refused`);
  };
  setTimeout(() => order.push('timer'));

  await Promise.all([
    ...['first', 'second'].map((name) => restingAfter(ledger, 'a', long(name)).catch((no) => order.push(no.message))),
    restingAfter(ledger, 'b', () => order.push('other game')),
  ]);

  expect(order).toEqual(['first', 'other game', 'first is refused', 'timer', 'second', 'second is refused']);
});
