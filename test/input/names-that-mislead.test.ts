import { describe, expect, test } from 'vitest';
import { prepare } from '../../src/input/prepare.ts';
import { FIREBOLT } from '../core/rulesets/spirit/scenes.ts';
import { startGame } from '../support/table.ts';

const seat = (name) => ({ type: 'add-seat', name });
const caster = (name, sheet) => ({ type: 'add-caster', name, sheet });

function withCasters(...names) {
  const game = startGame('spirit');
  for (const name of names) game.send(caster(name));
  return game;
}

const found = (game, typed) => {
  const { command } = prepare(game.state, 1, { type: 'retire-caster', caster: typed });
  return game.state.casters.find(({ id }) => id === command.caster).name;
};

describe('a name that reads as an id', () => {
  test.each(['2', '7', ' 2 ', '02', '２', '2\u200b'])('is refused for a seat: “%s”', (name) => {
    expect(startGame('spirit').refusal(seat(name)).code).toBe('misleading-name');
  });

  test.each(['c_3', 'C_3', 'c_99_2', 'ｃ＿３'])('is refused for a caster and for a spell: “%s”', (name) => {
    const game = withCasters('Mira');
    const spell = { ...FIREBOLT, name: name.replace(/^./, 's') };
    for (const body of [
      caster(name),
      { type: 'research', caster: 'Mira', spell },
      caster('Tam', { spells: [spell] }),
    ]) {
      expect(game.refusal(body).code, body.type).toBe('misleading-name');
    }
  });

  test('is ambiguous in an old game, as a seat and as whom a bot acts for', () => {
    const game = startGame('spirit', { v: 1 });
    for (const [name, role] of [
      ['2', 'player'],
      ['Bot', 'bot'],
    ])
      game.decide({ command: { ...seat(name), role }, seat: 1 });
    game.v = 2;

    expect(game.refusal({ type: 'remove-seat', seat: '2' }).code).toBe('ambiguous-name');
    expect(game.refusal({ type: 'roll', dice: 'd6', as: '2' }, { seat: 5 }).code).toBe('ambiguous-name');
    expect(
      ['Ana', '4', 2].map((typed) => prepare(game.state, 1, { type: 'remove-seat', seat: typed }).command.seat),
    ).toEqual([2, 4, 2]);
  });
});

describe('a name that looks like another', () => {
  test.each([
    ['Mira', 'Mirа'],
    ['Mira', 'Μira'],
    ['Mira', 'MIRА'],
    ['Coco', 'Сосо'],
    ['Ilse', 'llse'],
    ['Вера', 'Bepa'],
    ['Zoë', 'Zоё'],
    ['Mira', 'Mira\u2800'],
    ['Mira', 'Mi\u0307ra'],
  ])('is refused beside %s: %s', (first, second) => {
    expect(withCasters(first).refusal(caster(second)).code).toBe('misleading-name');
  });

  test.each(['GМ', 'The server', 'THE  SERVER', 'Тhe sеrver', 'The server.', 'Thé server', 'Аna'])(
    'is refused for a seat: “%s”',
    (name) => {
      expect(startGame('spirit').refusal(seat(name)).code).toBe('misleading-name');
    },
  );

  test('does not stop names that are wholly in one script', () => {
    const names = [
      'Mira',
      'Мира',
      'Μύρα',
      'מירה',
      'ميرا',
      'मीरा',
      'मारा',
      'ミラ',
      '米拉',
      '미라',
      'Amie',
      'Arnie',
      'Ghoul 1',
      'Ghoul 2',
    ];
    expect(withCasters(...names).state.casters.map(({ name }) => name)).toEqual(names);
  });
});

test('an id in another script, and a seat that has left, cannot be imitated', () => {
  const game = startGame('spirit');
  game.send({ type: 'remove-seat', seat: 'Bo' });
  for (const body of [caster('с_4'), seat('Bо')]) expect(game.refusal(body).code).toBe('misleading-name');
});

test('a player cannot rename a caster as another seat, or as someone who has left, though a GM can', () => {
  const game = withCasters('Hexer');
  game.send({ ...caster('Mira'), seat: 'Ana' });
  game.send({ type: 'retire-caster', caster: 'Hexer' });
  const rename = (name) => ({ type: 'rename-caster', caster: 'c_4', name });

  for (const name of ['GM', 'gm', 'GМ', 'Bo', 'Hexer'])
    expect(game.refusal(rename(name), { seat: 2 }).code, name).toBe('misleading-name');
  game.send(rename('Ana'), { seat: 2 });
  expect(game.send(rename('Hexer')).text).toContain('now called Hexer');
});

describe('a name typed without its marks', () => {
  test.each([
    ['Zoë', 'zoe'],
    ['Nguyễn Đức', 'nguyen duc'],
    ['Søren', 'SOREN'],
    ['Łucja', 'lucja'],
    ['Ἀθηνᾶ', 'αθηνα'],
    ['Алёна', 'Алена'],
    ['שָׂרָה', 'שרה'],
    ['مُحَمَّد', 'محمد'],
    ['İpek', 'ipek'],
    ['Işık', 'isik'],
  ])('finds %s from %s', (name, typed) => {
    expect(found(withCasters('Tam', name), typed)).toBe(name);
  });

  test('gives way to an exact match, and never picks between two', () => {
    expect(found(withCasters('Zoë', 'Zoe'), 'zoe')).toBe('Zoe');
    expect(withCasters('Zoë', 'Zoé').refusal({ type: 'retire-caster', caster: 'Zoe' }).code).toBe('ambiguous-name');
  });
});

test('an id works in any letter case', () => {
  const game = startGame('spirit');
  game.send(caster('Mira', { spells: [FIREBOLT] }));
  game.send({ type: 'start-scene', kind: 'encounter' });
  game.send({ type: 'bind', caster: 'C_3', spell: 'S_3', result: 2 });
  game.send({ type: 'cast', caster: 'C_3', targets: ['C_3'], result: 2 });

  expect(game.send({ type: 'answer', prompt: 'P_6', choice: 'decline' }).events[0].prompt).toBe('p_6');
});
