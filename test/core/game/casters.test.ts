import { describe, expect, test } from 'vitest';
import { startGame } from '../../support/table.ts';
import { gameWithMira } from '../rulesets/defiant/mira.ts';
import { ANA, adjust, BO, downtime, FIREBOLT, incoming } from '../rulesets/spirit/scenes.ts';
import { table } from '../rulesets/totem/setup.ts';

describe('casters', () => {
  test('a caster with no seat is the GM’s, and fields left out get defaults', () => {
    const game = startGame('spirit');

    game.send({ type: 'add-caster', name: 'Hexer' });

    expect(game.caster('Hexer')).toMatchObject({ id: 'c_3', seat: 1, sheet: { spirit: 10, momentum: 3 } });
  });

  test('a sheet copied from another caster gets ids of its own', () => {
    const game = downtime();

    game.send({ type: 'add-caster', name: 'Twin', sheet: game.sheet('Mira') });

    expect(game.sheet('Twin').spells.map(({ id }) => id)).toEqual(['s_5', 's_5_2']);
  });

  test('retiring a caster frees its name and closes its prompts', () => {
    const game = incoming();
    expect(game.refusal({ type: 'add-caster', name: 'hexer' }).code).toBe('name-taken');

    expect(game.send({ type: 'retire-caster', caster: 'Hexer' }).text).toBe('Hexer leaves the game.');

    expect(game.prompts()).toEqual([]);
    game.send({ type: 'add-caster', name: 'hexer' });
    expect(game.state.casters.map(({ name }) => name)).toEqual(['Mira', 'hexer']);
  });

  test('a caster handed to another seat takes its prompts along', () => {
    const game = incoming();

    game.send({ type: 'assign-caster', caster: 'Hexer', seat: 'Ana' });

    expect(game.prompts()).toMatchObject([{ kind: 'abjure', seat: ANA }]);
    expect(game.refusal({ type: 'roll', dice: 'd6', caster: 'Hexer' }, { seat: BO }).code).toBe('not-your-caster');
  });
});

describe('change', () => {
  const change = (by, more = {}) => ({ type: 'change', casters: ['Mira'], by, ...more });

  test('adds to each caster once, and names its cause', () => {
    const game = downtime();

    const { text } = game.send(change({ body: -4, luck: 2 }, { casters: ['Mira', 'Hexer', 'mira'], cause: 3 }));

    for (const name of ['Mira', 'Hexer']) expect(game.sheet(name)).toMatchObject({ body: 6, luck: 2 });
    expect(text).toContain('because of #3');
  });

  test.each([
    [{ spirit: -99 }, { spirit: 0, spiritMax: 12 }],
    [{ spirit: 99 }, { spirit: 12, spiritMax: 12 }],
    [
      { spirit: 99, spiritMax: 3 },
      { spirit: 15, spiritMax: 15 },
    ],
    [{ spiritMax: -4 }, { spirit: 8, spiritMax: 8 }],
    [{ body: 1_000_000 }, { body: 1_000_000 }],
  ])('by %j stops at the bounds', (by, sheet) => {
    const game = downtime();

    game.send(change(by));

    expect(game.sheet('Mira')).toMatchObject(sheet);
  });

  test('flags a caster for the GM once, as they fall', () => {
    const game = downtime();
    const flags = () => game.send(change({ body: -10 })).events.filter(({ type }) => type === 'flagged');

    expect([flags().length, flags().length]).toEqual([1, 0]);
  });

  test.each([
    [change({}), 'by: must name at least one field'],
    [change({ source: 1 }), 'by.source: is not a known field'],
    [change({ body: 1.5 }), 'by.body: must be a whole number'],
    [change({ body: 1 }, { cause: 99 }), 'There is no entry #99; the last is #4.'],
  ])('refuses %j', (body, message) => {
    expect(downtime().refusal(body).message).toBe(message);
  });
});

describe('declare', () => {
  const declare = (set) => ({ type: 'declare', caster: 'Mira', set });

  test.each([table, gameWithMira])('sets what its player controls, and only for that player', (start) => {
    const game = start();

    game.send(declare({ freeHand: false }), { seat: ANA });

    expect(game.sheet('Mira').freeHand).toBe(false);
    expect(game.refusal(declare({ freeHand: true }), { seat: BO }).code).toBe('not-your-caster');
  });

  test('sets nothing else', () => {
    expect(table().refusal(declare({ hp: 20 }), { seat: ANA }).message).toBe('set.hp: is not a known field');
  });
});

describe('adjust', () => {
  test('is shown as an override, with before and after', () => {
    expect(downtime().send(adjust('Mira', { spirit: 3 })).text).toBe('GM override of Spirit for Mira. Spirit 12 → 3.');
  });

  test('replaces a list, keeping the ids that it is given', () => {
    const game = downtime();
    const [, fireball] = game.sheet('Mira').spells;

    game.send(adjust('Mira', { spells: [{ ...FIREBOLT, name: 'Spark' }, fireball] }));

    expect(game.sheet('Mira').spells).toEqual([fireball, { ...FIREBOLT, name: 'Spark', id: 's_5' }]);
  });

  test('refuses a number that the sheet cannot hold, and does not cut it silently', () => {
    expect(downtime().refusal(adjust('Mira', { spirit: 13 })).code).toBe('out-of-bounds');
  });

  test('refuses the same item twice', () => {
    const game = downtime();
    const [spell] = game.sheet('Mira').spells;

    expect(game.refusal(adjust('Mira', { spells: [spell, spell] })).message).toBe('spells: has the same id twice');
  });
});
