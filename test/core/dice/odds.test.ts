import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diceAskedFor, mostDrawn } from '../../../src/core/dice/expression.ts';
import { storedDice } from '../../../src/core/dice/notation.ts';
import { diceOdds } from '../../../src/core/dice/odds.ts';
import { rollDice } from '../../../src/core/dice/roll.ts';
import { decimal, fraction, fractionText } from '../../../src/core/rules/fraction.ts';
import { attempt, Refusal } from '../../../src/core/rules/refusal.ts';
import { rolls } from './arbitraries.ts';

const RUNS = Number(process.env.DICE_RUNS ?? 1000) / 10;

const add = (a, b) => fraction(a.n * b.d + b.n * a.d, a.d * b.d);
const outcomesOf = (expression) => diceOdds(expression).distributions[0].outcomes;
const chances = (expression) =>
  Object.fromEntries(outcomesOf(expression).map(({ outcome, chance }) => [outcome, fractionText(chance)]));

/** The chance of each total, by rolling every run of faces. A run that needs more than `most` dice is left out. */
function enumerated(expression, most = Infinity) {
  const totals = new Map();
  const explore = (faces, rolls) => {
    const asked = [];
    // Past the faces that are given, each face in turn, so that every reroll and explosion ends.
    const { total } = rollDice(expression, (sides) => faces[asked.push(sides) - 1] ?? 1 + (asked.length % sides));
    const sides = asked[faces.length];
    if (sides === undefined) totals.set(total, add(totals.get(total) ?? fraction(0), fraction(1, rolls)));
    else if (faces.length < most) for (let face = 1; face <= sides; face++) explore([...faces, face], rolls * sides);
  };
  explore([], 1);
  return [...totals];
}

const texts = (totals) => Object.fromEntries(totals.map(([total, chance]) => [total, fractionText(chance)]));

describe('the odds of dice that end', () => {
  it('list each total from the lowest, at no cost', () => {
    const { cost, distributions } = diceOdds(storedDice('2d2-3'));
    expect(cost).toEqual([]);
    expect(distributions.map(({ name }) => name)).toEqual(['2d2-3']);
    expect(distributions[0].outcomes.map((o) => `${o.outcome}: ${fractionText(o.chance)}`)).toEqual([
      '-1: 1/4',
      '0: 1/2',
      '1: 1/4',
    ]);
  });

  it.each(
    `4d6kh3 4dF 5d4kl3 1d20-2d4 2d6ro<=2+3 3d4ro=1min2kh2 3d10s>=7ds=10f=1 4d4kh2s=3f=4 floor(3d6/2) (3d6)<=12
    2#3d3kh2 3#(1d6)>=5 1d6*1000000+1d6 2d4ro=1xo>=3 3d6>6 4dFkh2>=1 3d4kh3`.split(/\s+/),
  )('are for %s what rolling every combination gives', (text) => {
    expect(chances(storedDice(text))).toEqual(texts(enumerated(storedDice(text))));
  });

  it('are for any small roll what rolling every combination gives', () => {
    const small = rolls({ depth: 2, repeat: 2, count: 3, sides: 4, rerolls: 'ro' });
    fc.assert(
      fc.property(small, (expression) => {
        fc.pre(mostDrawn(expression) <= 5);
        expect(chances(expression)).toEqual(texts(enumerated(expression)));
      }),
      { seed: 4, numRuns: 2 * RUNS },
    );
  });

  it('take rr as a die without those faces', () => {
    expect(chances(storedDice('4d6rr=1kh3'))).toEqual(chances(storedDice('4d5kh3+3')));
    expect(chances(storedDice('2d6rr>=4'))).toEqual(chances(storedDice('2d3')));
  });

  it('stay exact far past the range of a double', () => {
    const odds = chances(storedDice('100d6'));
    expect([odds[100], odds[599]]).toEqual([`1/${6n ** 100n}`, `25/${6n ** 100n / 4n}`]);
  });
});

describe('the odds of exploding dice', () => {
  it.each(
    `1d6! 2d4!+1 3d2!! 1d3!+1d4!-1d2 2d4!s>=3f=1 1d3!+2d3kh1 1d4x>=3 1d4ro=1! 3d2!!kh2 max(1d4!,1d3!)+1 2#1d3!
    floor(1d4!/2) 1d3!*1d2 2d3!>=1`.split(/\s+/),
  )('are exact for %s up to a point, with the rest as one outcome', (text) => {
    const odds = chances(storedDice(text));
    const tail = Object.keys(odds).find((outcome) => outcome.endsWith(' or more'));
    const below = enumerated(storedDice(text), text.includes('x>') ? 8 : 15).filter(
      ([total]) => total < Number.parseInt(tail, 10),
    );
    const listed = below.map(([, chance]) => chance).reduce(add);
    expect(odds).toEqual({ ...texts(below), [tail]: fractionText(fraction(listed.d - listed.n, listed.d)) });
  });

  it.each([
    ['(max(1d8!,1d6!))>=4', '13/16'],
    ['(1d6!)>=13', '1/36'],
    ['(1d6!!+1)<=8', '31/36'],
    ['(1d10!s>=8)>=2', '3/100'],
    ['2#(1d6!)>=4', '1/2'],
  ])('give %s one pass with a chance of %s', (text, chance) => {
    expect(chances(storedDice(text))[1]).toBe(chance);
  });

  it('are, for any small roll that has them, no less than its short runs give', () => {
    const most = { depth: 2, repeat: 2, count: 2, sides: 3, rerolls: 'ro', explosions: 'x xo !!', onTop: '! !!' };
    fc.assert(
      fc.property(rolls(most), (expression) => {
        const outcomes = diceAskedFor(expression) <= 3 && attempt(() => outcomesOf(expression));
        fc.pre(outcomes && !(outcomes instanceof Refusal));
        const left = new Map(outcomes.map(({ outcome, chance }) => [outcome, decimal(chance)]));
        const last = outcomes.at(-1).outcome;
        for (const [total, chance] of enumerated(expression, 8)) {
          const outcome = last.endsWith('more') && total >= Number.parseInt(last, 10) ? last : String(total);
          left.set(outcome, (left.get(outcome) ?? 0) - decimal(chance));
        }
        expect(Math.min(...left.values())).toBeGreaterThan(-1e-12);
        expect(outcomes.map(({ chance }) => chance).reduce(add)).toEqual(fraction(1));
      }),
      { seed: 5, numRuns: RUNS },
    );
  });
});

describe('the limits of odds', () => {
  it.each(
    `200d6 30d100 40d20kh20 6#4d6kh3 10d10s>=7ds=10f=1 50d6! 20d10x>=8s>=8f=1 10d10!!kh2 10d10!!kh9 (10d10!!kh9)>=100
    max(1d1000,1d1000,1d1000)`.split(/\s+/),
  )('admit %s', (text) => {
    expect(outcomesOf(storedDice(text)).reduce((sum, { chance }) => sum + decimal(chance), 0)).toBeCloseTo(1, 9);
  });

  it.each(['200d1000', '100d100', '200d1000kh100', '200d1000!', '(1d6!)>=1000000'])('refuse %s', (text) => {
    const { code, message } = attempt(() => diceOdds(storedDice(text)));
    expect(code).toBe('odds-too-large');
    expect(message).toBe(
      `${text} is too large for exact odds; try fewer dice or sides. The roll itself is still allowed.`,
    );
  });

  it.each('1d1! 4d6!kh3 4d6!!kl3 10-1d6! 3d6!s<=2 3d6!!s>=8 min(1d6!,1d8!) 1d6rr<=4 2#(1d6!)>=7'.split(' '))(
    'refuse %s, whose odds would not be exact',
    (text) => {
      const { code, message } = attempt(() => diceOdds(storedDice(text)));
      expect(code).toBe('odds-too-large');
      expect(message).not.toContain('too large');
    },
  );
});
