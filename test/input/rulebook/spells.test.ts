import { expect, test } from 'vitest';
import { FIFTH_EDITION } from '../../../src/input/rulebook/bundled/fifth-edition.ts';
import { libraryOf, searchSpells } from '../../../src/input/rulebook/library.ts';
import { readRulebook } from '../../../src/input/rulebook/read.ts';
import { does, gameWith, HEDGE } from '../../core/rulesets/custom/books.ts';
import { startGame } from '../../support/table.ts';

const ana = { seat: 2 };
const library = libraryOf(readRulebook('5e'));
const add = (...spells) => ({ type: 'add-spells', caster: 'Mira', spells });
const drop = (...spells) => ({ type: 'drop-spells', caster: 'Mira', spells });
const namesOn = (game) => game.sheet('Mira').spells.map(({ name }) => name);

test('a spell takes from the library what is not given, and the entry holds every field', () => {
  const game = gameWith('5e');

  const { entry } = game.send(add('fireball', { name: 'melf’s acid arrow', level: 3 }, { name: 'My Own', dice: 4 }));

  const [fireball, arrow, own] = entry.command.spells;
  expect(fireball).toEqual({
    ...{
      name: 'Fireball',
      level: 3,
      prepared: true,
      ritual: false,
      concentration: false,
      save: 'Dexterity',
      attacks: 0,
    },
    ...{ dice: '8d6', addModifier: false, heals: false, more: '1d6', moreAttacks: 0, every: 1 },
  });
  expect([arrow, own]).toMatchObject([
    { name: "Melf's Acid Arrow", level: 3, dice: '4d4' },
    { level: 0, dice: '4' },
  ]);
});

test('each of the 319 spells can be added and cast, and 17 have another name', () => {
  expect([library.spells.length, library.spells.filter(({ otherName }) => otherName).length]).toEqual([319, 17]);
  const empty = gameWith('5e', { level: 20 });
  for (const { name, fields } of library.spells) {
    const game = empty.fork();
    game.send(add(name));
    expect(String(game.sheet('Mira').spells[0].dice)).toBe(String(fields.dice ?? 0));
    game.send(does('cast', { spell: name, free: true }), { dice: (sides) => sides });
  }
});

test('a bare name that the library lacks adds nothing, and so does one with no library', () => {
  expect(gameWith('5e').refusal(add('Bless', 'Firebal'))).toMatchObject({
    code: 'unknown-name',
    extra: { matches: expect.arrayContaining(['Fireball']) },
  });
  expect(gameWith(HEDGE).refusal(add('Fireball')).code).toBe('unknown-name');
  expect(namesOn(gameWith({ name: 'Bare', actions: {} }, { spells: ['Glow'] }))).toEqual(['Glow']);
});

test('a changed copy of the book keeps the library, for the fields that still fit', () => {
  const changed = FIFTH_EDITION.replace('level: {number: 0, min: 0, max: 9}', 'level: {number: 0, min: 0, max: 2}');

  expect(gameWith(changed, { spells: ['Fireball'] }).sheet('Mira').spells).toMatchObject([{ level: 0, dice: '8d6' }]);
});

test('the library is searched by any part of a name, by class and by level', () => {
  const found = (search) => searchSpells(library, search).map(({ name }) => name);

  expect(found({ text: 'fire', class: 'Wizard', level: 3 })).toEqual(['Fireball']);
  expect(found({ text: 'bigby' })).toEqual(['Arcane Hand']);
  expect(found({})).toHaveLength(319);
});

const SPELLS = {
  custom: (name) => ({ name }),
  spirit: (name) => ({ name, school: 'Fire', might: 1, range: 0, area: 0, duration: 0 }),
  defiant: (name) => ({ name, tier: 1, paradigm: 'General' }),
};

test.each(Object.entries(SPELLS))(
  'in %s, a player’s spells wait for the GM, and they drop them freely',
  (ruleset, spell) => {
    const game = startGame(ruleset);
    game.send({ type: 'add-caster', name: 'Mira', seat: 'Ana' });

    const { seq, text } = game.send(add(spell('Ash'), spell('Elm'), spell('Oak')), ana);
    expect([text, namesOn(game)]).toEqual(['Ana asks for Mira to add Ash, Elm and Oak, and waits for the GM.', []]);
    game.send({ type: 'answer', prompt: `p_${seq}`, choice: 'yes' });
    game.send(drop('elm'), ana);

    expect(namesOn(game)).toEqual(['Ash', 'Oak']);
    expect(game.refusal(add(spell('ASH'))).code).toBe('name-taken');
    expect(game.refusal(add(spell('Yew'), spell('yew'))).code).toBe('name-taken');
    expect(game.refusal(drop('Ash'), { seat: 3 }).code).toBe('not-your-caster');
  },
);

test('in spirit and defiant each spell goes by the rules for one', () => {
  const [spirit, defiant] = ['spirit', 'defiant'].map((ruleset) => startGame(ruleset));
  for (const game of [spirit, defiant]) game.send({ type: 'add-caster', name: 'Mira' });
  const high = { ...SPELLS.defiant('Ash'), tier: 6 };

  expect(spirit.refusal(add({ ...SPELLS.spirit('Ash'), might: 0 })).code).toBe('invalid-field');
  expect(defiant.refusal(add(high)).code).toBe('magic-too-low');
  expect(defiant.send({ ...add(high), grant: true }).text).toContain('GM override');
});
