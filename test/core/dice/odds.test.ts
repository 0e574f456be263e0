import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseDice } from '../../../src/core/dice/notation.ts';
import { diceOdds } from '../../../src/core/dice/odds.ts';
import { rollDice } from '../../../src/core/dice/roll.ts';
import { fraction, fractionText } from '../../../src/core/rules/fraction.ts';
import { attempt } from '../../../src/core/rules/refusal.ts';
import { expressions } from './arbitraries.ts';

const add = (a, b) => fraction(a.n * b.d + b.n * a.d, a.d * b.d);

const chances = (expression) =>
  Object.fromEntries(diceOdds(expression).distributions[0].outcomes.map((o) => [o.outcome, fractionText(o.chance)]));

/** The chance of each total, by rolling every run of faces. A run that needs more than `most` dice is left out. */
function enumerated(expression, most = Number.POSITIVE_INFINITY) {
  const totals = new Map();
  const explore = (faces, rolls) => {
    const asked = [];
    const { total } = rollDice(expression, (sides) => faces[asked.push(sides) - 1] ?? 1);
    const sides = asked[faces.length];
    if (sides === undefined) totals.set(total, add(totals.get(total) ?? fraction(0), fraction(1, rolls)));
    else if (faces.length < most) for (let face = 1; face <= sides; face++) explore([...faces, face], rolls * sides);
  };
  explore([], 1);
  return [...totals];
}

const texts = (totals) => Object.fromEntries(totals.map(([total, chance]) => [total, fractionText(chance)]));

describe('the odds of plain dice', () => {
  it('lists each total from the lowest, at no cost', () => {
    const { cost, distributions } = diceOdds(parseDice('2d2 - 3'));
    expect(cost).toEqual([]);
    expect(distributions.map(({ name }) => name)).toEqual(['2d2-3']);
    expect(distributions[0].outcomes.map((o) => `${o.outcome}: ${fractionText(o.chance)}`)).toEqual([
      '-1: 1/4',
      '0: 1/2',
      '1: 1/4',
    ]);
  });

  it.each(['2d6+3', 'd%', '4d6kh3', '2d20kl1', '4d10>=7', '4dF', '5d4kl3', '6d3kh4', 'd20-2d4+d6', '3d6>6'])(
    'gives for %s what rolling every combination gives',
    (text) => {
      expect(chances(parseDice(text))).toEqual(texts(enumerated(parseDice(text))));
    },
  );

  it('gives for any small roll what rolling every combination gives', () => {
    fc.assert(
      fc.property(expressions({ terms: 2, count: 3, sides: 4 }), (expression) => {
        expect(chances(expression)).toEqual(texts(enumerated(expression)));
      }),
      { seed: 4, numRuns: 150 },
    );
  });

  it.each(['d6!', '2d4!+1', '3d2!', 'd3!+d4!-d2', '2d4!>=3', 'd3!+2d3kh1', '2d3!>=1'])(
    'gives for %s exact chances up to a point, and the rest as one outcome',
    (text) => {
      const odds = chances(parseDice(text));
      const tail = Object.keys(odds).find((outcome) => outcome.endsWith(' or more'));
      const below = enumerated(parseDice(text), 18).filter(([total]) => total < Number.parseInt(tail, 10));
      const listed = below.map(([, chance]) => chance).reduce(add);
      expect(odds).toEqual({ ...texts(below), [tail]: fractionText(fraction(listed.d - listed.n, listed.d)) });
    },
  );

  it('stays exact far past the range of a double', () => {
    const odds = chances(parseDice('100d6'));
    expect([odds[100], odds[599]]).toEqual([`1/${6n ** 100n}`, `25/${6n ** 100n / 4n}`]);
  });

  it.each(['200d1000', '100d100', '200d1000kh100', '200d1000!'])('refuses %s as too large', (text) => {
    const { code, message } = attempt(() => diceOdds(parseDice(text)));
    expect(code).toBe('odds-too-large');
    expect(message).toBe(
      `${text} is too large for exact odds; try fewer dice or sides. The roll itself is still allowed.`,
    );
  });

  it.each(['d1!', '4d6!kh3', '10-d6!', '3d6!<3'])('refuses %s, whose explosions have no tail to sum up', (text) => {
    const { code, message } = attempt(() => diceOdds(parseDice(text)));
    expect(code).toBe('odds-too-large');
    expect(message).toMatch(/^Exact odds of exploding dice/);
  });
});
