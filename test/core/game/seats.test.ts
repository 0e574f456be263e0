import { describe, expect, test } from 'vitest';
import { allRules } from '../../../src/core/game/rules.ts';
import { promptsFor } from '../../../src/narrate/views.ts';
import { startGame } from '../../support/table.ts';
import { ANA, BO, downtime } from '../rulesets/spirit/scenes.ts';

const roll = { type: 'roll', dice: 'd6' };

describe('seats', () => {
  test('a new seat is a player’s, and takes a number that was never used', () => {
    const game = startGame('spirit');
    game.send({ type: 'remove-seat', seat: 'Bo' });

    expect(game.send({ type: 'add-seat', name: 'Bo' }).events).toEqual([
      { type: 'seat-added', seat: 4, name: 'Bo', role: 'player' },
    ]);
  });

  test('two seats cannot share a name, however it is typed', () => {
    expect(startGame('spirit').refusal({ type: 'add-seat', name: ' ANA ' }).code).toBe('name-taken');
  });

  test('a removed seat sends nothing, and its casters and prompts fall to the GM', () => {
    const game = downtime();
    game.send({ type: 'call', seat: ANA, dice: 'd6', label: 'Spot' });
    game.send({ type: 'remove-seat', seat: ANA });

    expect(game.refusal(roll, { seat: ANA }).code).toBe('unknown-seat');
    expect(promptsFor(game.state, 1)).toHaveLength(1);
    expect(game.send({ ...roll, caster: 'Mira' }, { dice: [4] }).entry.seat).toBe(1);
  });

  test('the last GM stays, and can leave once there is another', () => {
    const game = startGame('spirit');
    expect(game.refusal({ type: 'remove-seat', seat: 1 }).code).toBe('last-gm');

    game.send({ type: 'add-seat', name: 'Deputy', role: 'gm' });

    expect(game.send({ type: 'remove-seat', seat: 1 }).text).toBe('GM leaves the table.');
  });

  test('a GM’s seat is reset by another GM or the operator, who can reset no other', () => {
    const game = startGame('spirit');
    game.send({ type: 'add-seat', name: 'Deputy', role: 'gm' });
    const reset = (seat) => ({ type: 'reset-seat', seat });

    expect(game.refusal(reset(1)).code).toBe('own-seat');
    expect(game.refusal(reset(ANA), { seat: 0 }).code).toBe('gm-only');
    for (const seat of [4, 0]) expect(game.send(reset(1), { seat }).seq).toBe(game.state.seats[0].since);
  });

  test.each(allRules().map(({ ruleset }) => ruleset.id))('in %s, a player cannot use a GM’s command', (id) => {
    const game = startGame(id);
    const types = `add-seat reset-seat remove-seat add-caster assign-caster retire-caster change adjust
      set-house-rules start-scene next-round call reveal rule void`.split(/\s+/);

    for (const type of types) expect(game.refusal({ type }, { seat: ANA }).code, type).toBe('gm-only');
  });
});

describe('a bot', () => {
  const BOT = 4;
  const withBot = () => {
    const game = downtime();
    game.send({ type: 'add-seat', name: 'Dicebot', role: 'bot' });
    return game;
  };

  test('acts as a player, with that player’s dice, and the entry shows it', () => {
    const game = withBot();
    game.send(roll, { seat: ANA, dice: [1] });

    const { entry } = game.send({ ...roll, caster: 'Mira', as: 'ana' }, { seat: BOT, dice: [2] });

    expect(entry).toMatchObject({ seat: ANA, via: BOT, roll: { n: 1 } });
    expect(entry.command).not.toHaveProperty('as');
  });

  test.each([
    ['as a GM', { ...roll, as: 1 }, 'not-a-player'],
    ['as a bot', { ...roll, as: BOT }, 'not-a-player'],
    ['with a GM’s command', { type: 'next-round', as: 1 }, 'gm-only'],
    ['for another player’s caster', { ...roll, caster: 'Mira', as: BO }, 'not-your-caster'],
    ['for a caster without saying as whom', { ...roll, caster: 'Mira' }, 'not-your-caster'],
    ['as a seat that is not there', { ...roll, as: 9 }, 'unknown-seat'],
  ])('cannot act %s', (_, body, code) => {
    expect(withBot().refusal(body, { seat: BOT }).code).toBe(code);
  });

  test.each([1, BO])('is the only kind of seat that can use “as”: not seat %i', (seat) => {
    expect(withBot().refusal({ ...roll, as: ANA }, { seat }).code).toBe('not-a-bot');
  });
});
