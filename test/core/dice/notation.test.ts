import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mostDrawn } from '../../../src/core/dice/expression.ts';
import { commandDice, diceField, oneAmount, storedDice } from '../../../src/core/dice/notation.ts';
import { rollDice } from '../../../src/core/dice/roll.ts';
import { attempt, Refusal } from '../../../src/core/rules/refusal.ts';
import { parseDice } from '../../../src/input/dice/read.ts';
import { release1 } from '../../golden/edition-1.ts';
import { anyRoll, oldText } from './arbitraries.ts';
import { seededDice } from './scripted.ts';

const RUNS = Number(process.env.DICE_RUNS ?? 1000);

const inEdition = (v, text) => attempt(() => commandDice({ v }, text));

describe('the dice of a command in edition 2', () => {
  it('are any normal spelling, which reads back to the same roll and fits the field', () => {
    fc.assert(
      fc.property(anyRoll, (expression) => {
        expect(inEdition(2, diceField.parse(expression.text))).toEqual(expression);
        expect(parseDice(expression.text)).toEqual(expression);
      }),
      { seed: 20, numRuns: RUNS / 2 },
    );
  });

  it.each(
    `d20 1D20 1d20_ +1d20 1#1d20 0#1d6 01d6 1d% 1d66 1d(6) 4df 4dFkh1 1d6+-1 (1d6) 1d6+(1+2) 1d20>=15 5d10>=7 (1d6)>=-0
    4d6dl1 2d6kh2 2d6!kh1 2d6x=6 2d6!=5 2d6xo 2d6s>=6 2d6s>=1 2d6kh1ro=1 8d6/2 floor(1d6+1/2) floor(1d6/0) max(1d6)
    abs(1d6,1) 1d6min0 7 201d6 101#2d6 1d1001 1d6+1000001 1d2*1000000*1000000`.split(/\s+/),
  )('are not %s', (text) => {
    expect(inEdition(2, text).message).toMatch(/^dice: must be in its normal spelling/);
  });

  it('are nothing but normal spellings, however near', () => {
    const edit = fc.constantFrom('', ...'0126dFxsf!<>=+-*/(),#');
    fc.assert(
      fc.property(anyRoll, fc.nat(), fc.nat(1), edit, ({ text }, place, cut, put) => {
        const near = [...text].toSpliced(place % text.length, cut, put).join('');
        expect(inEdition(2, near).text === near).toBe(attempt(() => parseDice(near)).text === near);
      }),
      { seed: 21, numRuns: RUNS },
    );
  });
});

describe('dice that release 1.0.0 stored', () => {
  const released = (text) => {
    try {
      return release1.parseDice(text);
    } catch (refusal) {
      return { refused: refusal.code };
    }
  };

  it('are accepted and rolled just as they were, as typed and as recorded', () => {
    const seen = { refused: 0, inBoth: 0, onlyOld: 0, capped: 0 };
    fc.assert(
      fc.property(oldText, fc.nat(1e9), fc.nat(9), (typed, seed, luck) => {
        const old = released(typed);
        expect(inEdition(1, typed).code).toBe(old.refused);
        if (old.refused) return void seen.refused++;
        const dice = () => seededDice(seed, luck === 0);
        const expected = release1.rollDice(old, dice());
        for (const read of [inEdition(1, typed), storedDice(typed), storedDice(expected.dice)]) {
          expect(JSON.stringify(rollDice(read, dice()))).toBe(JSON.stringify(expected));
        }
        seen[inEdition(2, expected.dice) instanceof Refusal ? 'onlyOld' : 'inBoth']++;
        if (expected.capped) seen.capped++;
      }),
      { seed: 1, numRuns: RUNS },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
  });

  it.each([
    `${'d6+'.repeat(49)}d6`,
    `${'d6+'.repeat(50)}d6`,
    '200d6',
    '200d6+d4',
    'd6+1000001',
    'd6>1001',
    'd1001',
    '7',
  ])('have the limits that they had: %s', (typed) => {
    expect(inEdition(1, typed).code).toBe(released(typed).refused);
  });
});

describe('dice that make one amount', () => {
  it.each([
    ['floor(8d6/2)', undefined],
    ['5d10s>=7', undefined],
    ['3#2d6', 'dice: harm is one amount, and a repeat makes 3; leave out 3#'],
    ['(2d6)>=7', 'dice: harm is an amount, and a test only passes or fails; leave out the comparison'],
  ])('%s', (text, message) => {
    expect(attempt(() => oneAmount(storedDice(text), 'harm')).message).toBe(message);
  });

  it.each([
    ['2d20kh1+1d4', 3],
    ['3#2d6ro=1xo=6', 18],
    ['1d6!', 1000],
    ['1d6rr=1', 1000],
  ])('%s draws at most %i dice', (text, most) => {
    expect(mostDrawn(storedDice(text))).toBe(most);
  });
});
