import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diceReport, drawnFaces } from '../../../src/core/dice/report.ts';
import { rollDice } from '../../../src/core/dice/roll.ts';
import { explainDice, tellDice } from '../../../src/core/dice/tell.ts';
import { anyRoll } from './arbitraries.ts';
import { rolled, rolledHighest, seededDice } from './scripted.ts';

const words = (sentence) => sentence.map((part) => part.strong ?? part).join('');

describe('telling a roll', () => {
  it.each([
    ['4d6kh3+1', [5, 1, 4, 3], '5 + 4 + 3 (dropped 1) + 1 = 13'],
    ['1d20', [15], '15'],
    ['1d20-2d4', [15, 2, 3], '15 - (2 + 3) = 10'],
    ['-1d4+1', [3], '-3 + 1 = -2'],
    ['2d6!', [6, 2, 3], '6! + 2 + 3 = 11'],
    ['2d6!!kh1', [6, 2, 5], '6!+2 (dropped 5) = 8'],
    ['2d20ro=1kh1', [1, 6, 13], '13 (rerolled 1; dropped 6) = 13'],
    ['2d6min2', [1, 4], '1→2 + 4 = 6'],
    ['3d10s>=7', [8, 3, 1], '1 success (8, 3, 1) = 1'],
    ['4dF+2', [3, 2, 1, 1], '(+1, 0, -1, -1) + 2 = 1'],
    ['(1d8+4)*2d4', [3, 1, 2], '(3 + 4) × (1 + 2) = 21'],
    ['floor(2d6/2)', [3, 4], 'floor((3 + 4) / 2) = 3'],
    ['max(1d8!!,1d6!!)', [7, 6, 3], 'max(7, 6!+3) = 9'],
    ['(3d6)<=12', [6, 5, 2], '6 + 5 + 2 = 13, failed'],
    ['2#1d20+1', [4, 9], '4 + 1 = 5; 9 + 1 = 10; in all 15'],
    ['2#(1d20)>=5', [4, 9], '4, failed; 9, passed; 1 of 2 passed'],
    ['3d6<=12', [6, 5, 2], '3 successes (6, 5, 2) = 3'],
    ['2d6!kh1', [6, 2, 5], '6! (dropped 2, 5) = 6'],
  ])('shows the working of %s', (text, faces, told) => {
    expect(words(tellDice(rolled(text, faces)))).toBe(`${text}: ${told}`);
  });

  it('abridges a long roll, and says that it was stopped', () => {
    expect(words(tellDice(rolledHighest('200d1000!')))).toBe(
      `200d1000! (stopped at 1,000 dice): ${'1000! + '.repeat(20)}… 980 more = 1000000`,
    );
  });

  it('gives only the number of dice when there are too many terms to show', () => {
    const text = Array(20).fill('10d1000!').join('+');
    expect(words(tellDice(rolledHighest(text)))).toBe(`${text} (stopped at 1,000 dice): 1000 dice = 1000000`);
  });

  it('shows every total and every tested sum, however many', () => {
    expect(words(tellDice(rolledHighest('100#2d6')))).toBe(`100#2d6: ${Array(100).fill(12).join(', ')}; in all 1200`);
    expect(words(tellDice(rolledHighest('50#(2d6)<=7')))).toBe(
      `50#(2d6)<=7: ${Array(50).fill('12 ✗').join(', ')}; 0 of 50 passed`,
    );
  });

  it('tells any single roll in 300 characters that end in its result, and reports each die that it drew', () => {
    fc.assert(
      fc.property(anyRoll, fc.nat(1e9), (expression, seed) => {
        const [dice, drawn] = [seededDice(seed), []];
        const result = rollDice(expression, (sides) => drawn[drawn.push([sides, dice(sides)]) - 1][1]);
        expect(diceReport(result, 1, '').dice).toEqual(drawn);
        if (result.totals) return;
        const told = tellDice(result);
        expect(words(told).length).toBeLessThanOrEqual(300);
        expect(told.at(-1).strong).toBe(result.tested ? ['failed', 'passed'][result.total] : String(result.total));
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  it('explains each step in the order that it applies', () => {
    expect(explainDice(rolled('3d6ro=1!dl2s>=5ds=6f<=2-1', [6, 2, 1, 4, 3])).map(words)).toEqual([
      '3d6ro=1!dl2s>=5ds=6f<=2 rolls 6!, 2, 1 then 4, 3.',
      'Each 1 is rerolled once, which took 1 reroll.',
      'Each 6 explodes, which gave 1 more die.',
      'Drop the lowest 2, leaving 6!, 4.',
      'Count each die of 5 or more, one more for each of 6, one less for each of 2 or less: 2 successes.',
      '2 - 1 = 1.',
      'The total is 1.',
    ]);
  });

  it('explains each repeat and its test', () => {
    expect(explainDice(rolled('2#(2d6min2kl1)>=3', [1, 4, 5, 3])).map(words)).toEqual([
      'Roll 1 of 2.',
      '2d6min2kl1 rolls 1, 4.',
      'A die below 2 counts as 2.',
      'Keep the lowest 1: 1→2.',
      'The test needs 3 or more, so 2 has failed.',
      'Roll 2 of 2.',
      '2d6min2kl1 rolls 5, 3.',
      'A die below 2 counts as 2.',
      'Keep the lowest 1: 3.',
      'The test needs 3 or more, so 3 has passed.',
      'The total counts passes, and is 1.',
    ]);
  });

  it('explains that explosions were stopped', () => {
    expect(explainDice(rolledHighest('1d2!')).map(words)).toContain('Rerolls and explosions stopped at 1,000 dice.');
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

  it('says what became of each face', () => {
    const fates = drawnFaces(rolled('2d6ro=1!!kl1', [1, 6, 2, 5])).map((drawn) => drawn.fates.join());
    expect(fates).toEqual(['rerolled', 'exploded,dropped', 'dropped', '']);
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
