import { expect, test } from 'vitest';
import { prepareCreation } from '../../src/input/creation.ts';
import { prepare } from '../../src/input/prepare.ts';
import { startGame } from '../support/table.ts';

const game = startGame('spirit');
for (const name of ["Zoë d'Arc", 'Straße', 'Mira']) game.send({ type: 'add-caster', name });
const rollFor = (caster) => ({ type: 'roll', dice: 'd6', caster });

test.each([
  ['c_3', 'c_3'],
  ['C_3', 'c_3'],
  ["ZOË D'ARC", 'c_3'],
  ['Zoe\u0308 d’Arc', 'c_3'],
  ['  zoë\u00a0 dʼarc\r\n', 'c_3'],
  ['STRASSE', 'c_4'],
  ['Ｍｉｒａ', 'c_5'],
  ['Mi\u200bra', 'c_5'],
])('%j names %s, and the entry holds the id', (typed, id) => {
  expect(prepare(game.state, 1, rollFor(typed)).command.caster).toBe(id);
});

test('an unknown name is refused with the nearest first', () => {
  const { code, message, extra } = game.refusal(rollFor('Myra'));

  expect([code, extra.matches[0]]).toEqual(['unknown-name', 'Mira']);
  expect(message).toMatch(/^There is no caster called “Myra”\. Nearest: “Mira”/);
});

test('an unknown command is refused with the nearest', () => {
  expect(game.refusal({ type: 'reserch' }).message).toMatch(/no command “reserch”\. Nearest: research/);
});

test('our own words are read in any case and spacing', () => {
  const { command } = prepare(game.state, 1, { type: ' Start Scene', kind: 'ENCOUNTER' });

  expect(command).toEqual({ type: 'start-scene', kind: 'encounter' });
});

test.each(['', '  ', '\u200b\u2060'])('%j is not a name', (name) => {
  expect(game.refusal({ type: 'add-caster', name }).message).toBe('name: must not be empty');
});

test.each(['A\u0000', 'A\u001b[2J', 'A\u202eB'])('%j holds a control character, and is not a name', (name) => {
  expect(game.refusal({ type: 'add-caster', name }).message).toBe('name: must not hold control characters');
});

test.each(['constructor', '__proto__', 'toString'])('%s is a name like any other, and no command', (name) => {
  const fork = game.fork();
  fork.send({ type: 'add-caster', name });

  expect(fork.send(rollFor(name), { dice: [1] }).entry.command.caster).toBe('c_6');
  expect(fork.refusal({ type: name }).code).toBe('invalid-field');
});

test('a note is set apart from the command, with its line breaks made plain', () => {
  const { note, command } = prepare(game.state, 1, { type: 'next-round', note: ' One\r\nTwo ' });

  expect([note, command]).toEqual(['One\nTwo', { type: 'next-round' }]);
});

test.each([null, '', ' '])('an optional field of %j is left out', (blank) => {
  expect(prepare(game.state, 1, { type: 'next-round', settle: blank, note: blank, ref: blank, as: blank })).toEqual({
    command: { type: 'next-round' },
    seat: 1,
  });
});

test.each(['javascript:alert(1)', 'forum.example/t/1', 'https://a b', 'https://a/"><b>'])('%s is not a ref', (ref) => {
  expect(game.refusal({ type: 'next-round', ref }).message).toBe('ref: must be an http or https address');
});

test('a School that two requests brought in with two spellings is, for each caster, the one on their own sheet', () => {
  const table = startGame('spirit');
  table.send({ type: 'start-scene', kind: 'adventure' });
  for (const [caster, seat, school] of [
    ['Mira', 2, 'ice'],
    ['Tobin', 3, 'Ice'],
  ]) {
    table.send({ type: 'add-caster', name: caster, seat });
    const spell = { name: 'Frost', school, might: 1, range: 0, area: 0, duration: 0 };
    table.send({ type: 'research', caster, spell }, { seat });
  }
  const approve = () => table.send({ type: 'answer', prompt: table.prompts()[0].id, choice: 'yes' });
  const train = (ability) => table.send({ type: 'adjust', caster: 'Tobin', set: { schools: { ICE: ability } } });

  approve();
  train(4);
  expect(table.sheet('Tobin').schools).toEqual({ Ice: 4 });
  approve();
  train(5);
  expect(table.sheet('Tobin')).toMatchObject({ schools: { Ice: 5 }, spells: [{ school: 'Ice' }] });
});

test('a spell renamed while a request to learn that name waits is the same name', () => {
  const table = startGame('defiant');
  const spell = { name: 'Spark', tier: 0, paradigm: 'Flame' };
  table.send({ type: 'add-caster', name: 'Odile', seat: 2, sheet: { spells: [spell] } });
  table.send({ type: 'learn', caster: 'Odile', spell: { ...spell, name: 'Glow' } }, { seat: 2 });
  table.send({ type: 'rename-spell', caster: 'Odile', spell: 'Spark', name: 'glow' }, { seat: 2 });

  expect(table.refusal({ type: 'answer', prompt: table.prompts()[0].id, choice: 'yes' }).code).toBe('name-taken');
});

test('a Fact that is dropped and written again in another case keeps its approval', () => {
  const table = startGame('totem', { players: [] });
  table.send({ type: 'add-caster', name: 'Wren', sheet: { facts: ['Flighty'] } });
  table.send({ type: 'give-totem', caster: 'Wren', totem: { name: 'Gust', kind: 'spell', nature: 'other' } });
  table.send({ type: 'propose-fact', caster: 'Wren', totem: 'Gust', fact: 'Flighty' });
  table.send({ type: 'answer', prompt: table.prompts()[0].id, choice: 'yes' });
  for (const facts of [[], ['flighty']]) table.send({ type: 'adjust', caster: 'Wren', set: { facts } });

  const cast = { type: 'cast', caster: 'Wren', totem: 'Gust', dice: 1, targets: [] };
  expect(table.send(cast, { dice: [1] }).events[0].type).toBe('cast');
});

test('a blank optional field is left out, at any depth, but a blank change to a sheet is refused', () => {
  const table = startGame('totem');
  table.send({ type: 'add-caster', name: 'Wren' });
  const totem = { name: 'Gust', kind: 'spell', nature: 'other' };
  const given = { type: 'give-totem', caster: 'Wren', note: '', totem: { ...totem, tradition: ' ', effect: null } };

  expect(table.send(given).entry.command.totem).toEqual(totem);
  expect(table.refusal({ type: 'adjust', caster: 'Wren', set: { hp: null } }).message).toBe('set.hp: must be a number');
  expect(table.refusal({ ...given, totem: { kind: 'ghost' } }).message).toBe('totem.kind: must be one of spell, soul');
  expect(prepareCreation({ name: 'A', ruleset: 'totem', houseRules: null, visibility: '' })).toEqual(
    prepareCreation({ name: 'A', ruleset: 'totem' }),
  );
});
