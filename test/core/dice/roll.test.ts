import { describe, expect, it } from 'vitest';
import { storedDice } from '../../../src/core/dice/notation.ts';
import { diceResult, rollDice } from '../../../src/core/dice/roll.ts';
import { rolled, rolledHighest } from './scripted.ts';

describe('rolling dice', () => {
  it.each([
    ['2d6+3', [4, 5], 12],
    ['1d20-2d4-1', [3, 4, 4], -6],
    ['-1d6+1', [1], 0],
    ['4dF', [1, 2, 3, 3], 1],
    ['4d6kh3', [3, 1, 5, 3], 11],
    ['4d6kh3', [2, 2, 2, 2], 6],
    ['2d20kl1', [17, 9], 9],
    ['2d6ro<=2', [1, 2, 5], 7],
    ['2d6rr<=2', [1, 2, 5, 3], 8],
    ['3d6!', [6, 2, 3, 6, 1], 18],
    ['2d6!kh2', [6, 1, 4], 10],
    ['2d6!dl1', [6, 1, 4], 10],
    ['2d6!dh1', [6, 1, 4], 5],
    ['2d6xo=6', [6, 6, 3], 15],
    ['2d6!!kh1', [6, 2, 5], 8],
    ['1d6ro=1!', [1, 6, 1], 7],
    ['1d6ro=6!', [6, 2], 2],
    ['3d6min2max5', [1, 6, 3], 10],
    ['3d6min3s>=3', [1, 2, 3], 3],
    ['5d10s>=7ds=10f=1', [7, 6, 10, 1, 8], 3],
    ['2d10!s>=8', [10, 2, 9], 2],
    ['2d6!!s>=9', [6, 2, 6, 3], 1],
    ['3d10kl2s>=5', [9, 5, 1], 1],
    ['(1d8+4)*2-1d4*3', [3, 2], 8],
    ['floor((1d6-4)/2)', [1], -2],
    ['ceil((1d6-4)/2)', [3], 0],
    ['round((1d6-4)/2)', [1], -1],
    ['round(1d6/2)', [3], 2],
    ['(-1d6)*0', [3], 0],
    ['abs(1d6-1d6)+min(1d4,3)*max(1d4,2,1)', [1, 5, 4, 1], 10],
  ])('totals %s on %j as %i', (text, faces, total) => {
    expect(rolled(text, faces).total).toBe(total);
  });

  it('draws repeats in turn and pools from left to right, with a d3 for dF', () => {
    expect(rolledHighest('2#1d100+2-2dF*1d8')).toStrictEqual({
      dice: '2#1d100+2-2dF*1d8',
      faces: [[100], [3, 3], [8], [100], [3, 3], [8]],
      total: 172,
      totals: [86, 86],
    });
  });

  it('records the sums that a test compared, and counts passes', () => {
    expect(rolled('(2d6+1)<=7', [3, 4])).toStrictEqual({ dice: '(2d6+1)<=7', faces: [[3, 4]], total: 0, tested: [8] });
    expect(rolled('3#(1d20)>=10', [10, 9, 20])).toMatchObject({ total: 2, totals: [1, 0, 1], tested: [10, 9, 20] });
  });

  it('stops explosions at 1,000 dice in all, says so, and still rolls the later terms', () => {
    const result = diceResult.parse(rolledHighest('2d6!+3d4!+5d8'));
    expect(result.faces.map((faces) => faces.length)).toEqual([992, 3, 5]);
    expect([result.total, result.capped]).toEqual([992 * 6 + 12 + 40, true]);
  });

  it('shares the limit among rerolls, explosions and repeats, and lets the last face stand', () => {
    const { faces, totals, capped } = rolledHighest('2#1d6rr=6+1d4!!');
    expect([faces.map(({ length }) => length), totals, capped]).toEqual([[997, 1, 1, 1], [10, 10], true]);
  });

  it('does not call a roll stopped when its 1,000th die ends it anyway', () => {
    let drawn = 0;
    const result = rollDice(storedDice('1d6!'), () => (++drawn < 1000 ? 6 : 1));
    expect([result.total, 'capped' in result]).toEqual([999 * 6 + 1, false]);
  });
});
