import { describe, expect, test } from 'vitest';
import * as library from '../../../../src/exports/core.ts';
import { startGame } from '../../../support/table.ts';
import {
  ANA,
  BO,
  bind,
  bound,
  cast,
  encounter,
  NEXT_ROUND,
  OGRE,
  SACRIFICE,
  SUCCESS,
} from '../../rulesets/spirit/scenes.ts';
import { adjust, answer, spell, table } from '../../rulesets/totem/setup.ts';

const [ana, bo] = [{ seat: ANA }, { seat: BO }];
const types = ({ events }) => events.map(({ type }) => type);
const last = (game, choice) => answer(game.prompts().at(-1), choice);

test('the library decides by the newest edition unless it is given another that the game can take', () => {
  const { state } = startGame('spirit', { v: 1 });
  const close = (from, v) => library.decide(from, { type: 'close-game' }, { v, seat: 1, now: state.at, dice: () => 1 });
  const lifted = library.lift(state);

  expect([state.v, lifted.v, library.VERSION]).toEqual([1, 2, 2]);
  expect(close(state)).toEqual([{ type: 'game-closed' }]);
  expect([close(state, 1), close(lifted, 1), close(state, 3)].map(({ code }) => code)).toEqual([
    'invalid-field',
    'wrong-edition',
    'wrong-edition',
  ]);
});

test('a yes to an old request that is now refused counts as no, and to a new one is refused', () => {
  const [old, fresh] = [1, 2].map((v) => {
    const game = startGame('defiant', { v, houseRules: { restHeals: 3 } });
    game.send({ type: 'add-caster', name: 'Mira', seat: ANA, sheet: { wounds: 3 } });
    game.send({ type: 'rest' }, ana);
    game.send({ type: 'start-scene', kind: 'encounter' });
    game.v = 2;
    return game;
  });

  expect(old.send(last(old, 'yes')).events).toMatchObject([{ choice: 'no' }, { type: 'declined', seat: ANA }]);
  expect(old.sheet('Mira').wounds).toBe(3);
  expect(fresh.refusal(last(fresh, 'yes')).code).toBe('in-encounter');
});

describe('actionsPerRound', () => {
  test.each([1, 3])('at %i counts binds and casts apart, for each caster', (actionsPerRound) => {
    const game = encounter({ houseRules: { actionsPerRound }, mira: { spirit: 99 } });
    for (const body of [bind('Firebolt', { result: SUCCESS }), cast([OGRE], { result: SUCCESS })]) {
      for (let n = 0; n < actionsPerRound; n++) game.send(body);
      expect(game.refusal(body).code).toBe('turn-over');
    }
    expect(types(game.send(bind('Firebolt', { caster: 'Hexer', result: SUCCESS })))).toContain('checked');
  });

  test('gives a voided cast back', () => {
    const game = bound();
    game.send({ type: 'void', entry: game.send(cast([OGRE], { result: SUCCESS })).seq });
    expect(types(game.send(cast([OGRE], { result: SUCCESS })))).toContain('cast');
  });
});

describe('a cast that waits for approval', () => {
  test('is granted once a round, however many are asked for', () => {
    const game = bound();
    for (const name of ['Ogre', 'Troll']) game.send(cast([{ name, abjuration: 0 }]), ana);
    game.send(last(game, 'yes'), { dice: [3, 3] });
    const { id } = game.prompts().find(({ kind }) => kind === 'approve');
    expect(game.refusal(answer({ id }, 'yes')).code).toBe('turn-over');
  });

  test('cannot be turned into another spell meanwhile', () => {
    const game = bound({ houseRules: { actionsPerRound: 2 } });
    game.send(cast([OGRE]), ana);
    game.send(bind('Fireball'), { ...ana, dice: [6, 6] });
    expect(game.refusal(last(game, 'yes')).code).toBe('not-bound');
  });
});

describe('a loan', () => {
  const BORROW = { ...spell(1), caster: 'Tam' };
  function tamOfTheStorm() {
    const game = table();
    game.send(adjust({ spellDice: 2, traditions: ['Storm'] }, 'Tam'));
    return game;
  }

  test.each([
    ['yes', [4], 1],
    ['no', [], 0],
  ])('is answered by a standing order of %s', (choice, dice, exhausted) => {
    const game = tamOfTheStorm();
    game.send({ type: 'standing-order', caster: 'Mira', kind: 'lend', choice }, ana);
    game.send(BORROW, { ...bo, dice });
    expect([game.sheet('Tam').exhausted, game.prompts()]).toEqual([exhausted, []]);
  });

  test('is not needed by a GM, nor between the casters of one seat', () => {
    const game = tamOfTheStorm();
    game.send(BORROW, { dice: [4] });
    game.send({ type: 'assign-caster', caster: 'Tam', seat: ANA });
    game.send(BORROW, { ...ana, dice: [4] });
    expect(game.sheet('Tam').exhausted).toBe(2);
  });

  test('is asked for once, and checked again on yes', () => {
    const game = tamOfTheStorm();
    game.send(BORROW, bo);
    expect(game.refusal(BORROW, bo).code).toBe('already-requested');
    game.send({ type: 'declare', caster: 'Tam', set: { freeHand: false } }, bo);
    expect(game.refusal(last(game, 'yes'), ana).code).toBe('no-free-hand');
  });

  test('cannot be granted by one who has given the totem away', () => {
    const game = tamOfTheStorm();
    game.send({ type: 'add-caster', name: 'Hag' });
    game.send(BORROW, bo);
    game.send({ type: 'move-totem', caster: 'Mira', totem: 'Bolt', owner: 'Hag' }, ana);
    expect(game.refusal(last(game, 'yes'), ana).code).toBe('request-lapsed');
  });
});

describe('a round that a void plays again', () => {
  test('gives each answer that is left its own dice and ids, so later play finds them', () => {
    const game = table();
    game.send({ type: 'add-caster', name: 'Hag', sheet: { spellDice: 6, traditions: ['Storm'] } });
    const [first] = ['Mira', 'Hag'].map((caster) =>
      game.send({ type: 'cast', caster, totem: 'Bolt', dice: 2 }, { dice: [1, 1] }),
    );
    // Each mishap is a Condition: Mira's for 6 rounds, Hag's for 4.
    game.send({ ...NEXT_ROUND, settle: true }, { dice: [3, 6, 3, 4] });
    game.send(answer(game.prompts().at(-1), 'describe', { text: 'Hiccups' }));
    const hag = game.sheet('Hag');

    expect(game.send({ type: 'void', entry: first.seq }).events[0].dependents).toEqual([]);

    expect(hag.conditions).toMatchObject([{ rounds: 3, text: 'Hiccups' }]);
    expect([game.sheet('Hag'), game.sheet('Mira').conditions, game.prompts()]).toEqual([hag, [], []]);
  });

  test('leaves open a prompt that it never settled', () => {
    const game = bound();
    game.send(cast(['Hexer'], { result: SACRIFICE }));
    const failed = game.send(last(game, 'fail'), ana);
    game.send(NEXT_ROUND);

    game.send({ type: 'void', entry: failed.seq });

    expect([game.state.scene.round, game.prompts().map(({ kind }) => kind)]).toEqual([2, ['evocation-sacrifice']]);
  });
});
