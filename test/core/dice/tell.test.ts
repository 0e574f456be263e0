import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rollDice } from '../../../src/core/dice/roll.ts';
import { diceReport, explainDice, tellDice } from '../../../src/core/dice/tell.ts';
import { anyExpression } from './arbitraries.ts';
import { rolled, rolledHighest } from './scripted.ts';

const words = (sentence) => sentence.map((part) => part.strong ?? part).join('');

describe('telling a roll', () => {
  it.each([
    ['4d6kh3+1', [5, 1, 4, 3], '4d6kh3+1: 5 + 4 + 3 (dropped 1) + 1 = 13'],
    ['d20', [15], '1d20: 15'],
    ['d20-2d4', [15, 2, 3], '1d20-2d4: 15 - (2 + 3) = 10'],
    ['-d4+1', [3], '-1d4+1: -3 + 1 = -2'],
    ['2d6!', [6, 2, 3], '2d6!: 6! + 2 + 3 = 11'],
    ['3d10>=7', [8, 3, 1], '3d10>=7: 1 success (8, 3, 1) = 1'],
    ['4dF+2', [3, 2, 1, 1], '4dF+2: (+1, 0, -1, -1) + 2 = 1'],
  ])('shows the working of %s', (text, faces, told) => {
    expect(words(tellDice(rolled(text, faces)))).toBe(told);
  });

  it('abridges a long roll, and says that its explosions were stopped', () => {
    expect(words(tellDice(rolledHighest('200d1000!')))).toBe(
      `200d1000! (explosions stopped at 1,000 dice): ${'1000! + '.repeat(20)}… 980 more = 1000000`,
    );
  });

  it('gives only the number of dice when there are too many terms to show', () => {
    const text = Array(20).fill('10d1000!').join('+');
    expect(words(tellDice(rolledHighest(text)))).toBe(
      `${text} (explosions stopped at 1,000 dice): 1000 dice = 1000000`,
    );
  });

  it('tells any roll in 300 characters that end in its total', () => {
    fc.assert(
      fc.property(anyExpression, fc.infiniteStream(fc.nat()), (expression, draws) => {
        const result = rollDice(expression, (sides) => 1 + (draws.next().value % sides));
        const told = tellDice(result);
        expect(words(told).length).toBeLessThanOrEqual(300);
        expect(told.at(-1)).toEqual({ strong: String(result.total) });
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  it('explains each step in the order that it applies', () => {
    expect(explainDice(rolled('3d6!kh2>=5-1', [6, 2, 4, 1])).map(words)).toEqual([
      '3d6!kh2>=5 rolls 6!, 2, 4, 1.',
      'Each 6 explodes, which gave 1 more die.',
      'Keep the highest 2: 6!, 4.',
      'Count the dice >= 5: 1 success.',
      'Add 1.',
      'Subtract 1.',
      'The total is 0.',
    ]);
  });

  it('explains that explosions were stopped', () => {
    expect(explainDice(rolledHighest('d2!')).map(words)).toContain('The explosions stopped at 1,000 dice.');
  });
});

describe('the report of a roll', () => {
  it('lists every die with its sides, dropped ones too', () => {
    const { seat, label, dice } = diceReport(rolled('2d20kh1+3-dF', [4, 19, 1]), 2, 'Stealth');
    expect({ seat, label, dice }).toEqual({
      seat: 2,
      label: 'Stealth',
      dice: [
        [20, 4],
        [20, 19],
        [3, 1],
      ],
    });
  });

  it('sets the total against its distribution, which is worked out once', () => {
    const [seven] = diceReport(rolled('2d6', [3, 4]), 1, '').outcomes();
    const [two] = diceReport(rolled('2D6', [1, 1]), 1, '').outcomes();
    expect(seven.of.outcomes.find(({ outcome }) => outcome === seven.outcome).chance).toEqual({ n: 1n, d: 6n });
    expect(two.of).toBe(seven.of);
  });

  it('counts a long run of explosions under the last outcome', () => {
    const [{ outcome, of }] = diceReport(rolledHighest('d6!'), 1, '').outcomes();
    expect(outcome).toMatch(/^\d+ or more$/);
    expect(of.outcomes.at(-1).outcome).toBe(outcome);
  });

  it('has no outcome when the odds are too large', () => {
    expect(diceReport(rolledHighest('200d1000'), 1, '').outcomes()).toEqual([]);
  });
});
