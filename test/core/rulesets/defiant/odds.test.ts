import { describe, expect, it } from 'vitest';
import { fraction, fractionText } from '../../../../src/core/rules/fraction.ts';
import { woundOdds } from '../../../../src/core/rulesets/defiant/casting-roll.ts';
import { defiant } from '../../../../src/core/rulesets/defiant/index.ts';
import expected from '../../../data/odds.json' with { type: 'json' };
import { ana, castBolt, gameWithMira } from './mira.ts';

const rows = Object.entries(expected.defiant).flatMap(([offParadigm, table]) =>
  Object.entries(table).map(([key, row]) => {
    const [tier, off, above] = key.match(/\d/g).map(Number);
    return { key, offParadigm, tier, off, above, ...row };
  }),
);

// Magic is never negative, so no sheet puts tier 0 above it.
const playable = rows.filter(({ tier, above }) => tier > 0 || !above);

const gameFor = ({ offParadigm, tier, off, above }, doubleAbove = 'declared') =>
  gameWithMira({
    houseRules: { offParadigm, doubleAbove },
    magic: tier - above,
    focus: true,
    potential: 14,
    bolt: { tier, paradigm: off ? 'Water' : 'Fire' },
  });

const fractions = (odds) => odds.distributions[0].outcomes.map((outcome) => outcome.fraction);

/** Runs the cast rule on every combination of faces. A bare turn stands in for the game's, which is too slow for so many. */
function enumerated(game, dice, potential = 0) {
  const { id, sheet } = game.caster('Mira');
  const rule = defiant.commands.cast;
  const plan = rule.check(
    game.state,
    { caster: id, spell: sheet.spells[0].id, potential },
    { seat: 2, role: 'player' },
  );
  const counts = Array(dice + 1).fill(0);
  let drawn = 0;
  for (let combination = 0; combination < 6 ** dice; combination++) {
    rule.run(
      {
        roll: () => 1 + (Math.floor(combination / 6 ** (drawn++ % dice)) % 6),
        sheet: () => sheet,
        tell: () => {},
        set: (_, { wounds }) => counts[wounds]++,
      },
      plan,
    );
  }
  expect(drawn).toBe(dice * 6 ** dice);
  return counts.map((count) => fractionText(fraction(count, 6 ** dice)));
}

describe('the odds of wounds', () => {
  it.each(playable)('are as expected for $key under $offParadigm, whichever tier doubles', (row) => {
    expect(fractions(gameFor(row).odds(castBolt(), ana))).toEqual(row.wounds);
    expect(fractions(gameFor(row, 'printed').odds(castBolt(), ana))).toEqual(row.wounds);
  });

  it.each(rows.filter((row) => !playable.includes(row)))('follow the formula for $key under $offParadigm', (row) => {
    const casting = { tier: 0, offParadigm: row.off ? row.offParadigm : undefined, doubled: true, potential: 0 };
    expect(woundOdds(casting).outcomes.map(({ chance }) => fractionText(chance))).toEqual(row.wounds);
  });

  it.each(playable.filter(({ dice }) => dice <= 6))('come of every combination for $key under $offParadigm', (row) => {
    expect(enumerated(gameFor(row), row.dice)).toEqual(row.wounds);
  });

  it('come of every combination when Potential leaves up to three dice', () => {
    for (const row of playable) {
      const game = gameFor(row);
      for (let left = 0; left <= Math.min(3, row.dice); left++) {
        const potential = row.dice - left;
        expect(fractions(game.odds(castBolt({ potential }), ana))).toEqual(enumerated(game, left, potential));
      }
    }
  });

  it('name each outcome, and the Potential that the cast would cost', () => {
    expect(gameWithMira({ focus: true, potential: 2 }).odds(castBolt({ potential: 1 }), ana)).toEqual({
      needsApproval: false,
      cost: [{ of: 'Potential', amount: 1 }],
      distributions: [
        {
          name: 'Wounds',
          outcomes: [
            { outcome: '0', fraction: '2/3', chance: expect.closeTo(2 / 3, 12) },
            { outcome: '1', fraction: '1/3', chance: expect.closeTo(1 / 3, 12) },
          ],
        },
      ],
    });
  });
});
