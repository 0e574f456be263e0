import { expect, test } from 'vitest';
import { fraction, fractionText } from '../../../../src/core/rules/fraction.ts';
import { attempt } from '../../../../src/core/rules/refusal.ts';
import { does, GO, gameOf, gameWith, oddsByName } from './books.ts';

const oddsOf = (...steps) => oddsByName(gameOf({ steps }).odds(GO));
const ratio = (n, d) => fractionText(fraction(n, d));

test('five attacks of the fifth edition all miss, or all do their most, as often as they should', () => {
  const game = gameWith('5e', { level: 9, ability: 16, spells: ['Scorching Ray'] });

  const odds = oddsByName(game.odds(does('cast', { spell: 'Scorching Ray', slot: 4, ac: 18 })));

  expect(odds.attack).toEqual({ critical: '1/20', miss: '1/2', hit: '9/20' });
  expect(odds.damage).toMatchObject({ 0: '1/32', 120: ratio(1n, (20n * 1296n) ** 5n) });
  expect(Object.keys(odds)).toEqual(['d20', 'toHit', 'attack', 'onHit', 'onCritical', 'dealt', 'damage']);
});

test('counts over 30d6 have odds, together with the total', () => {
  const odds = oddsOf(
    { roll: 'pool = 30d6' },
    { outcome: 'all', cases: { 'low and alike': 'pool == 31 and count(pool, 1, 1) == 29', other: 'otherwise' } },
    { roll: 'hits = 30d6s>=5' },
    { show: 'margin = hits - count(hits, 1, 1) + count(hits, 6, 6)' },
  );

  expect(odds.all['low and alike']).toBe(ratio(30n, 6n ** 30n));
  expect(odds.margin).toMatchObject({ '-30': ratio(1n, 6n ** 30n), 60: ratio(1n, 6n ** 30n) });
});

test('exploding rolls end at their cap', () => {
  const [trait, wild, blow] = ['trait = 1d8!', 'wild = 1d6!', 'blow = 2d6! + 1'].map((roll) => ({ roll, cap: 60 }));
  const odds = oddsOf(trait, wild, blow, { show: 'sum = max(trait, wild) + blow' });

  expect(odds.wild).toMatchObject({ 5: '1/6', 7: '1/36', 60: ratio(1n, 6n ** 10n) });
  expect(odds.wild[6]).toBeUndefined();
  expect(odds.sum[4]).toBe(ratio(1, 8 * 6 * 36));
});

test.each([
  // One die: no 1 unless it ends on one, which is one of three ways to end.
  ['1d4!', 'count(x, 1, 1)', { 0: '2/3', 1: '1/3' }],
  ['2d4!s>=3', 'count(x, 1, 1)', { 0: '4/9', 1: '4/9', 2: '1/9' }],
  // It reaches 5 by exploding, which is one time in four, however it then ends.
  ['1d4!', 'if x >= 5 then 10 + count(x, 1, 1) else 0', { 0: '3/4', 10: '1/6', 11: '1/12' }],
  ['2d4!!kh1', 'if x >= 5 and count(x, 1, 1) == 2 then 1 else 0', { 0: '137/144', 1: '7/144' }],
  ['2d4rr=1', 'count(x, 4, 4)', { 0: '4/9', 1: '4/9', 2: '1/9' }],
])('after %s, %s has the odds %j', (dice, formula, odds) => {
  expect(oddsOf({ roll: `x = ${dice}`, cap: 6 }, { show: `y = ${formula}` }).y).toEqual(odds);
});

test('a step that runs only in a later pass has the odds of the first', () => {
  expect(oddsOf({ each: 2, steps: [{ if: 'n == 2', roll: 'x = 1d2' }] }, { show: 'y = x' })).toEqual({
    x: { 0: '1/1' },
    y: { 1: '1/2', 2: '1/2' },
  });
});

test.each([
  [[{ roll: 'x = 1d6!', cap: 20 }, { show: 'y = count(x, 6, 6)' }]],
  [[{ roll: 'x = 9 - 1d6!', cap: 20 }]],
  [[{ roll: 'x = 1d2!', cap: 5000 }]],
  [[{ roll: 'a = 1d1000' }, { roll: 'b = 1d1000' }, { roll: 'c = 1d1000' }, { show: 'd = a * b % c' }]],
])('%j has no exact odds, and can still be rolled', (steps) => {
  const game = gameOf({ steps });

  expect(attempt(() => game.odds(GO)).code).toBe('odds-too-large');
  expect(game.send(GO, { dice: () => 1 }).dice).not.toEqual([]);
});
