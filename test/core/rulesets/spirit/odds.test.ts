import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fraction, fractionText } from '../../../../src/core/rules/fraction.ts';
import { spirit } from '../../../../src/core/rulesets/spirit/index.ts';
import {
  adjust,
  answer,
  bind,
  bound,
  boundEarlier,
  cast,
  downtime,
  encounter,
  eventOf,
  FIREBOLT,
  incoming,
  OGRE,
  SACRIFICE,
} from './scenes.ts';

const expected = JSON.parse(readFileSync(new URL('../../../data/odds.json', import.meta.url), 'utf8')).spirit;
const THROWS = [1, 2, 3, 4, 5, 6].flatMap((first) => [1, 2, 3, 4, 5, 6].map((second) => [first, second]));

const quoted = (game, command) => game.odds(command).distributions[0].outcomes.map((outcome) => outcome.fraction);
const chances = ({ outcomes }) => Object.fromEntries(outcomes.map((each) => [each.outcome, each.fraction]));

function played(game, command) {
  const results = THROWS.map(
    (dice) =>
      game
        .fork()
        .send(command, { dice })
        .events.find((event) => event.dice).result,
  );
  return [0, 1, 2, 3].map((result) => fractionText(fraction(results.filter((each) => each === result).length, 36)));
}

/** For each activity, a game and a command that rolls `ability` against `tn`. */
const CHECKS = {
  binding(ability, tn, houseRules) {
    const mira = { sourceAbility: ability, spells: [{ ...FIREBOLT, might: tn - 1 }] };
    return [encounter({ houseRules, mira }), bind('Firebolt')];
  },
  evocation: (ability, tn, houseRules) => [
    bound({ houseRules, mira: { schools: { Fire: ability } } }),
    cast([{ name: 'Ogre', abjuration: tn }]),
  ],
  abjuration(ability, tn, houseRules) {
    const mira = { spells: [{ ...FIREBOLT, might: tn }] };
    const game = incoming({ houseRules, mira, hexer: { abjuration: ability } });
    return [game, answer(game, 'roll')];
  },
};

describe.each(Object.entries(CHECKS))('the odds of %s', (_, given) => {
  it('are those of the table, both quoted and played over every throw', { timeout: 60_000 }, () => {
    expect(Object.keys(expected).length).toBeGreaterThanOrEqual(80);
    for (const [key, odds] of Object.entries(expected)) {
      const [ability, tn] = key.match(/\d+/g).map(Number);
      const [game, command] = given(ability, tn, {});
      expect(quoted(game, command), key).toEqual(odds);
      expect(played(game, command), key).toEqual(odds);
    }
  });

  it.each([
    [{ bands: [6, 9, 12] }, 'ability=3,tn=6'],
    [{ spiritCost: 'might', abjureAgainst: 'printed', momentumPerRound: 1 }, 'ability=3,tn=4'],
  ])('for ability 3 against 4 under %j are those of %s', (houseRules, key) => {
    const [game, command] = given(3, 4, houseRules);
    expect(quoted(game, command)).toEqual(expected[key]);
    expect(played(game, command)).toEqual(expected[key]);
  });
});

describe('odds', () => {
  it('state the cost', () => {
    const game = boundEarlier({ result: SACRIFICE });
    expect(game.odds(bind('Fireball')).cost).toEqual([{ of: 'Momentum', amount: 1 }]);
    expect(game.odds(cast([OGRE])).cost).toEqual([{ of: 'Spirit', amount: 10 }]);
  });

  it('are certain for an entered result', () => {
    expect(quoted(bound(), cast([OGRE], { result: 0 }))).toEqual(['1/1', '0/1', '0/1', '0/1']);
  });

  it('of a rest cover each caster who would recover, up to their maximum', () => {
    const { distributions } = downtime({ mira: { spirit: 5, spiritMax: 12 } }).odds({
      type: 'rest',
      length: 'four-hours',
    });
    expect(distributions.map(chances)).toEqual([{ 5: '1/36', 6: '1/18', 7: '11/12' }]);
  });

  it('of a recovery give the Spirit regained, or the most that a transfer may move', () => {
    const game = downtime({ mira: { source: 'religion' } });
    const oddsBy = (by) => chances(game.odds({ type: 'recover', caster: 'Mira', by }).distributions[0]);
    expect(oddsBy('service')).toEqual({ 0: '1/1' });
    game.send(adjust('Mira', { source: 'psychometry' }));
    expect(oddsBy('transfer')).toMatchObject({ 5: '1/36', 10: '1/6', 15: '1/36' });
  });

  it('of a past roll come from its event alone, under the bands then in force', () => {
    const event = eventOf(bound({ houseRules: { bands: [6, 9, 12] } }).send(cast([OGRE]), { dice: [4, 5] }), 'cast');
    const [{ outcome, of }] = spirit.events.cast.roll(event).outcomes();
    expect(outcome).toBe('Success');
    expect(of.outcomes.map(({ chance }) => fractionText(chance))).toEqual(expected['ability=3,tn=4']);
  });

  it.each([[[7, 4, 10]], [[4, 4, 10]], [[4, 7]]])('cannot be set by the bands %j', (bands) => {
    expect(downtime().refusal({ type: 'set-house-rules', houseRules: { bands } }).kind).toBe('invalid');
  });
});
