import { expect, test } from 'vitest';
import { decide } from '../../../src/core/game/decide.ts';
import { startGame } from '../../support/table.ts';
import { ANA, BO, bound, cast, downtime, FIREBOLT, SUCCESS } from '../rulesets/spirit/scenes.ts';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

test('a name has up to 80 characters, and an emoji is one', () => {
  const game = startGame('spirit');

  expect(game.send({ type: 'add-seat', name: '🔥'.repeat(80) }).events[0].name).toHaveLength(160);
  expect(game.refusal({ type: 'add-seat', name: 'a'.repeat(81) }).message).toBe('name: must be at most 80 characters');
});

test('a note has up to 2,000 characters', () => {
  const game = startGame('spirit');
  const noted = (length) => ({ type: 'next-round', note: '火'.repeat(length) });

  expect(game.send(noted(2000)).seq).toBe(3);
  expect(game.refusal(noted(2001)).message).toBe('note: must be at most 2000 characters');
});

test.each([
  ['seat', 100, 3, { type: 'remove-seat', seat: ANA }],
  ['caster', 200, 0, { type: 'retire-caster', caster: 'No. 0' }],
])('a game has room for another %s below %i, also once one has left', (kind, limit, present, leave) => {
  const game = startGame('spirit');
  const add = (n) => ({ type: `add-${kind}`, name: `No. ${n}` });
  times(limit - present, (n) => game.send(add(n)));

  expect(game.refusal(add(limit)).code).toBe('limit-reached');
  game.send(leave);
  expect(game.send(add(limit)).events[0].type).toBe(`${kind}-added`);
});

test('a game holds 2,000 spells, however they come', () => {
  const game = startGame('spirit');
  const spells = (count) => times(count, (n) => ({ ...FIREBOLT, name: `Spell ${n}` }));
  times(10, (n) => game.send({ type: 'add-caster', name: `Caster ${n}`, sheet: { spells: spells(200) } }));

  for (const body of [
    { type: 'research', caster: 'Caster 0', spell: FIREBOLT },
    { type: 'add-caster', name: 'Mira', sheet: { spells: spells(1) } },
    { type: 'adjust', caster: 'Caster 0', set: { spells: spells(201) } },
  ]) {
    expect(game.refusal(body).message, body.type).toMatch(/at most 2000 spells/);
  }
});

test('a cast has up to 50 targets', () => {
  const game = bound({ spell: 'Fireball' });
  const at = (count) =>
    cast(
      times(count, (n) => ({ name: `Rat ${n}`, abjuration: 0 })),
      { result: SUCCESS },
    );

  expect(game.refusal(at(51)).message).toBe('targets: must have at most 50 items');
  expect(game.send(at(50)).events.filter(({ type }) => type === 'struck')).toHaveLength(50);
});

test('a roll has up to 200 dice of up to 1,000 sides', () => {
  const game = startGame('totem');

  expect(game.send({ type: 'roll', dice: '200d1000' }, { dice: () => 7 }).events[0].total).toBe(1400);
  for (const dice of ['201d6', 'd1001']) expect(game.refusal({ type: 'roll', dice }).kind).toBe('invalid');
});

test('a player has up to 20 requests open, disputes among them', () => {
  const game = downtime();
  const rest = { type: 'rest', length: 'night' };
  game.send({ type: 'start-scene', kind: 'adventure' });
  for (let n = 0; n < 19; n++)
    game.send({ type: 'research', caster: 'Mira', spell: { ...FIREBOLT, name: `Bolt ${n}` } }, { seat: ANA });
  game.send({ type: 'dispute', entry: 1 }, { seat: ANA });

  expect(game.refusal(rest, { seat: ANA }).code).toBe('limit-reached');
  expect(game.refusal({ type: 'dispute', entry: 2 }, { seat: ANA }).code).toBe('limit-reached');
  game.send(rest, { seat: BO });
  game.send({ type: 'withdraw', prompt: game.prompts()[0].id }, { seat: ANA });
  expect(game.send(rest, { seat: ANA }).events[0].type).toBe('requested');
});

test('with 500 prompts open, answers are taken and no new action', () => {
  const game = downtime();
  const call = { type: 'call', seat: ANA, dice: 'd6', label: 'Spot' };
  times(500, () => game.send(call));

  expect(game.refusal(call).code).toBe('limit-reached');
  expect(game.refusal({ type: 'rest', length: 'night' }).code).toBe('limit-reached');
  expect(game.refusal({ type: 'harm', targets: ['Mira'], amount: 1 }, { seat: ANA }).code).toBe('limit-reached');
  game.send({ type: 'answer', prompt: 'p_5', choice: 'pass' });
  expect(game.send(call).events[0].type).toBe('called');
});

test.each([
  [248_999, ANA, undefined],
  [249_000, ANA, 'game-full'],
  [249_999, 1, undefined],
  [250_000, 1, 'game-full'],
])('entry %i, from seat %i, is refused as: %s', (seq, seat, code) => {
  const state = { ...downtime().state, seq: seq - 1 };

  expect(decide(state, { type: 'roll', dice: '1d6' }, { seat, now: state.at, dice: () => 1 }).code).toBe(code);
});

test('a command that would overfill its entry is refused', () => {
  const game = startGame('spirit');
  game.send({ type: 'add-caster', name: 'Caster 0' });
  const spells = times(2000, (n) => ({ ...FIREBOLT, name: `${n}`.padEnd(80, 'x') }));

  expect(game.refusal({ type: 'adjust', caster: 'Caster 0', set: { spells } }).message).toMatch(/smaller steps/);
});
