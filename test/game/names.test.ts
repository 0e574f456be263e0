import { expect, test } from 'vitest';
import { prepare } from '../../src/game/prepare.ts';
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
