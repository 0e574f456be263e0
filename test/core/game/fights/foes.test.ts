import { describe, expect, test } from 'vitest';
import { operatorOf } from '../../../support/forge.ts';
import { FIREBOLT } from '../../rulesets/spirit/scenes.ts';
import { bolt } from '../../rulesets/totem/setup.ts';
import { amend, ana, answer, damage, fight, harm, heal, kinds, life, RULESETS, shown, types, undo } from './fight.ts';

const foe = (name, more) => ({ type: 'add-foe', name, ...more });
const names = (game) => game.state.foes.map(({ name }) => name);

describe.each(RULESETS)('foes in %s', (ruleset) => {
  test('are a GM’s to add, rename and remove, and several are numbered', () => {
    const game = fight(ruleset);
    for (const body of [
      foe('Rat'),
      { type: 'remove-foe', foes: ['Ghoul 1'] },
      { type: 'rename-caster', caster: 'Ghoul 1', name: 'Bob' },
    ]) {
      expect(game.refusal(body, ana).kind, body.type).toBe('forbidden');
    }
    game.send(foe('Wight'));
    game.send(foe('ghoul', { count: 2 }));
    game.send({ type: 'rename-caster', caster: 'Ghoul 2', name: 'Bob' });
    game.send({ type: 'remove-foe', foes: ['ghoul 1', 'F_8'] });

    expect(shown(game).foes).toEqual([
      { id: 'f_6_2', name: 'Bob', defence: 2, damage: 0, hp: null, down: false },
      { id: 'f_7', name: 'Wight', defence: 0, damage: 0, hp: null, down: false },
      { id: 'f_8_2', name: 'Ghoul 4', defence: 0, damage: 0, hp: null, down: false },
    ]);
  });

  test('share their names with casters', () => {
    const game = fight(ruleset);
    for (const body of [
      foe('mira'),
      foe('Ghoul 1'),
      { type: 'add-caster', name: 'GHOUL 2' },
      { type: 'rename-caster', caster: 'Mira', name: 'Ghoul 1' },
    ]) {
      expect(game.refusal(body).code, JSON.stringify(body)).toBe('name-taken');
    }
    for (const name of ['Mirа', 'f_6']) expect(game.refusal(foe(name)).code).toBe('misleading-name');
    expect(game.refusal(foe('Ghоul', { count: 2 })).code).toBe('misleading-name');
  });
});

test('a game takes 20 foes at once and 200 in all, and a list of hit points has one for each', () => {
  const game = fight('totem');
  for (const more of [{ count: 21 }, { count: 0 }, { hp: 0 }, { count: 2, hp: [1] }, { hp: [1, 2] }]) {
    expect(game.refusal(foe('Rat', more)).kind, JSON.stringify(more)).toBe('invalid');
  }
  for (let n = 0; n < 11; n++) game.send(foe('Rat', { count: 18 }));
  expect([new Set(names(game)).size, game.refusal(foe('Wight')).code]).toEqual([200, 'limit-reached']);
});

describe('a foe as a target', () => {
  test('in spirit has its defence as the TN, and needs no approval', () => {
    const game = fight('spirit', { mira: { spells: [FIREBOLT] } });
    game.send({ type: 'bind', caster: 'Mira', spell: 'Firebolt', result: 2 });
    const cast = { type: 'cast', caster: 'Mira', targets: ['Ghoul 1'] };
    expect(game.refusal({ ...cast, targets: [{ name: 'ghoul 1', abjuration: 0 }] }, ana).kind).toBe('invalid');
    expect(game.send(cast, { ...ana, dice: [4, 5] }).text).toContain('against Abjuration 2, a Success');
  });

  test.each([
    ['totem', { traditions: ['Storm'], totems: [{ ...bolt, held: true }] }, { totem: 'Bolt', dice: 1 }],
    ['defiant', { spells: [{ name: 'Bolt', tier: 1, paradigm: 'Fire' }] }, { spell: 'Bolt' }],
  ])('in %s is found by name or id', (ruleset, mira, fields) => {
    const { text } = fight(ruleset, { mira }).send(
      { type: 'cast', caster: 'Mira', ...fields, targets: ['ghoul 1', 'f_6_2'] },
      { ...ana, dice: [2] },
    );
    expect(text).toContain('at Ghoul 1 and Ghoul 2');
  });
});

test('a foe’s spell is a GM’s, only in spirit, and its targets may abjure it', () => {
  const hex = { type: 'foe-spell', name: 'Hex', might: 6, targets: ['Mira'] };
  const game = fight('spirit');
  expect([game.refusal(hex, ana).code, fight('totem').refusal(hex).kind]).toEqual(['gm-only', 'invalid']);
  game.send(hex);
  expect(kinds(game)).toEqual(['abjure']);
  game.send(answer(game, 'roll', { result: 2 }));
  game.send(answer(game, 'apply'));
  expect(life(game)).toBe(10 - 3);
});

describe('sealed hit points', () => {
  const sealed = () => fight('defiant', { start: operatorOf });
  const last = (game) => game.records.at(-1).entry;
  const seen = (game) => shown(game).foes.map(({ hp, down }) => [hp, down]);

  test('are in the entry only as commitments, each with its own salt', () => {
    const { command, events } = sealed().send(foe('Rat', { count: 2, hp: 777_777 }));
    expect(JSON.stringify([command, events])).not.toContain('777777');
    expect(new Set(command.sealed).size).toBe(2);
  });

  test('are opened by seat 0 when the damage reaches them, and only then', () => {
    const game = sealed();
    game.send(harm(['Ghoul 1', 'Ghoul 2'], 4));
    expect(seen(game)).toEqual([
      [null, false],
      [null, false],
    ]);
    expect(() => game.open([game.sealOf('f_6')])).toThrow('has not fallen');

    game.send(harm(['Ghoul 1', 'Ghoul 2'], 1));

    expect(last(game)).toMatchObject({ seat: 0, command: { type: 'open-foe', foes: [{ foe: 'f_6', hp: 5 }] } });
    expect(seen(game)).toEqual([
      [5, true],
      [null, false],
    ]);
    expect(() => game.open([game.sealOf('f_6')])).toThrow();
  });

  test('stay open when the foe is healed, or its fall or removal is voided', () => {
    const game = sealed();
    const blow = game.send(harm(['Ghoul 1'], 6));
    const opening = last(game);
    game.send(heal(['Ghoul 1'], 2));
    expect(seen(game)[0]).toEqual([5, false]);
    expect(() => game.send(undo(opening.seq))).toThrow('Only play');
    game.send(undo(blow.seq));
    game.send(undo(game.send({ type: 'remove-foe', foes: ['Ghoul 2'] }).seq));

    expect([damage(game), seen(game)]).toEqual([
      [0, 0],
      [
        [5, false],
        [9, false],
      ],
    ]);
  });

  test('are opened after a void or an amendment that fells the foe', () => {
    const game = sealed();
    const first = game.send(harm(['Ghoul 2'], 6));
    const mend = game.send(heal(['Ghoul 2'], 4));
    game.send(harm(['Ghoul 2'], 3));
    game.send(undo(mend.seq));
    expect(seen(game)).toEqual([
      [null, false],
      [9, true],
    ]);
    game.send(amend(first.seq, harm(['Ghoul 1'], 6)));
    expect(seen(game)).toEqual([
      [5, true],
      [9, false],
    ]);
  });

  test('are never opened if the foe’s arrival is voided', () => {
    const game = sealed();
    game.send(undo(6));
    expect([types(last(game))[0], game.state.foes, game.state.sealedHp]).toEqual(['voided', [], {}]);
  });

  test('are opened in a closed game, and by nobody’s command', () => {
    const game = sealed();
    game.send(harm(['Ghoul 1'], 5), { unopened: true });
    const command = { type: 'open-foe', foes: [game.sealOf('f_6')] };
    expect(() => game.send(command)).toThrow('has no command');
    expect(() => game.write({ command, seat: 1 })).toThrow();
    game.send({ type: 'close-game' });
    expect(seen(game)[0]).toEqual([5, true]);
  });
});
