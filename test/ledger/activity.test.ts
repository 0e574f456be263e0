import { expect, test } from 'vitest';
import { checkRate, noteActivity } from '../../src/ledger/activity.ts';

const NOON = Date.parse('2030-05-05T12:00:00Z');
const at = (seconds) => new Date(NOON + seconds * 1000).toISOString();

/** A seat's activity after one entry a second. */
const after = (count) =>
  Array.from({ length: count }, (_, seq) => ({ seq, at: at(seq), seat: 2 })).reduce(
    (all, e) => noteActivity(all, e),
    {},
  )[2];

test('a player makes 2,000 entries in a day, counted across its minutes', () => {
  expect(() => checkRate(after(1999), 'player', at(3000), 600)).not.toThrow();
  expect(() => checkRate(after(2000), 'player', at(3000), 600)).toThrow(/2000 entries a day/);
});

test('a rate of 0 turns off the daily limit too', () => {
  expect(() => checkRate(after(2000), 'player', at(3000), 0)).not.toThrow();
});

test('what a bot sends counts against the player', () => {
  const activity = noteActivity({}, { seq: 9, at: at(0), seat: 2, via: 4 });

  expect(() => checkRate(activity[2], 'player', at(1), 1)).toThrow(/1 commands a minute/);
  expect(() => checkRate(activity[4], 'bot', at(1), 1)).not.toThrow();
});
