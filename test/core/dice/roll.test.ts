import { describe, expect, it } from 'vitest';
import { parseDice } from '../../../src/core/dice/notation.ts';
import { diceResult, rollDice } from '../../../src/core/dice/roll.ts';
import { rolled, rolledHighest } from './scripted.ts';

describe('rolling dice', () => {
  it.each([
    ['2d6+3', [4, 5], 12],
    ['d20-2d4-1', [3, 4, 4], -6],
    ['-d6+1', [1], 0],
    ['4d6kh3', [3, 1, 5, 3], 11],
    ['4d6kh3', [2, 2, 2, 2], 6],
    ['2d20kl1', [17, 9], 9],
    ['3d6!', [6, 2, 3, 6, 1], 18],
    ['2d6!kh2', [6, 1, 4], 10],
    ['5d10>=7', [7, 6, 10, 1, 8], 3],
    ['3d10>7', [6, 7, 8], 1],
    ['3d10<7', [6, 7, 8], 1],
    ['3d10<=7', [6, 7, 8], 2],
    ['3d10=7', [7, 7, 8], 2],
    ['2d10!>=8', [10, 2, 9], 2],
    ['3d10kl2>=5', [9, 5, 1], 1],
    ['4dF', [1, 2, 3, 3], 1],
  ])('totals %s on %j as %i', (text, faces, total) => {
    expect(rolled(text, faces).total).toBe(total);
  });

  it('draws from left to right, a d100 for d% and a d3 for dF', () => {
    expect(rolledHighest('d% + 2 - 2DF + d8')).toEqual({
      dice: '1d100+2-2dF+1d8',
      faces: [[100], [3, 3], [8]],
      total: 108,
    });
  });

  it('stops explosions at 1,000 dice in all, says so, and still rolls the later terms', () => {
    const result = diceResult.parse(rolledHighest('2d6!+3d4!+5d8'));
    expect(result.faces.map((faces) => faces.length)).toEqual([992, 3, 5]);
    expect([result.total, result.capped]).toEqual([992 * 6 + 12 + 40, true]);
  });

  it('does not call a roll stopped when its 1,000th die ends it anyway', () => {
    let drawn = 0;
    const result = rollDice(parseDice('d6!'), () => (++drawn < 1000 ? 6 : 1));
    expect([result.total, 'capped' in result]).toEqual([999 * 6 + 1, false]);
  });
});
