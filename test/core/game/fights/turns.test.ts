import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { operatorOf } from '../../../support/forge.ts';
import { ana, answer, bo, fight, harm, NEXT_ROUND, RULESETS, shown, undo } from './fight.ts';

const order = (game) => shown(game).initiative.map(({ name }) => name);
const done = (game) => shown(game).initiative.flatMap((place) => (place.done ? place.name : []));
const listed = (...names) => ({ type: 'initiative', order: names });
const endTurn = (caster) => ({ type: 'end-turn', caster });

describe.each(RULESETS)('turns in %s', (ruleset) => {
  test('are rolled for casters and then foes, and ties keep that order', () => {
    const game = fight(ruleset);
    const roll = { type: 'initiative', dice: 'd6', bonuses: { 'ghoul 2': 3, Mira: -1 } };
    expect(game.refusal(roll, ana).code).toBe('gm-only');
    game.send(roll, { dice: [2, 4, 4, 2] });
    expect(shown(game).initiative).toEqual([
      { id: 'f_6_2', name: 'Ghoul 2', total: 5, done: false },
      { id: 'c_4', name: 'Tam', total: 4, done: false },
      { id: 'f_6', name: 'Ghoul 1', total: 4, done: false },
      { id: 'c_3', name: 'Mira', total: 1, done: false },
    ]);
  });

  test('are ended in any order, by the owner or for a foe by a GM, until the next round', () => {
    const game = fight(ruleset);
    game.send(listed('Ghoul 1', 'Mira', 'Tam'));
    for (const name of ['Ghoul 1', 'Tam']) expect(game.refusal(endTurn(name), ana).kind).toBe('forbidden');
    game.send(endTurn('Tam'), bo);
    game.send(endTurn('Ghoul 1'));
    expect(done(game)).toEqual(['Ghoul 1', 'Tam']);
    const { seq } = game.send(NEXT_ROUND);
    expect([order(game), done(game)]).toEqual([['Ghoul 1', 'Mira', 'Tam'], []]);
    game.send(undo(seq));
    expect(done(game)).toEqual(['Ghoul 1', 'Tam']);
  });

  test('take latecomers at the end, drop those who leave, and end with the scene', () => {
    const game = fight(ruleset);
    game.send(listed('Ghoul 1', 'Mira', 'Ghoul 2'));
    game.send({ type: 'add-foe', name: 'Wight' });
    game.send({ type: 'add-caster', name: 'Oren' });
    game.send(endTurn('Tam'), bo);
    const { seq } = game.send({ type: 'retire-caster', caster: 'Mira' });
    game.send({ type: 'remove-foe', foes: ['Ghoul 1'] });
    expect(order(game)).toEqual(['Ghoul 2', 'Wight', 'Oren', 'Tam']);
    game.send(undo(seq));
    expect(order(game)).toEqual(['Mira', 'Ghoul 2', 'Wight', 'Oren', 'Tam']);
    game.send({ type: 'start-scene', kind: 'encounter' });
    expect(order(game)).toEqual([]);
  });
});

test('a foe that is down shows as done, in every round', () => {
  const game = fight('totem', { start: operatorOf });
  for (const body of [listed('Mira', 'Ghoul 1', 'Ghoul 2'), harm(['Ghoul 1'], 5), NEXT_ROUND]) game.send(body);
  expect(done(game)).toEqual(['Ghoul 1']);
});

test.each([{}, { order: ['Mira'], dice: 'd6' }, { order: ['Mira', 'mira'] }])(
  'initiative with %j is refused',
  (fields) => {
    expect(fight('totem').refusal({ type: 'initiative', ...fields }).kind).toBe('invalid');
  },
);

describe('tags', () => {
  const tag = (targets, word, rounds) => ({ type: 'tag', targets, tag: word, rounds });
  const untag = (targets, word) => ({ type: 'untag', targets, tag: word });
  const words = (game, id = 'c_3') => (shown(game).tags[id] ?? []).map((one) => one.tag);

  test('are set and taken off by an owner or a GM, in any case, once each', () => {
    const game = fight('spirit');
    game.send(tag(['Mira', 'Ghoul 1'], 'Prone'));
    game.send(tag(['Mira'], 'prone'), ana);
    for (const body of [tag(['Tam'], 'Asleep'), untag(['Ghoul 1'], 'Prone')])
      expect(game.refusal(body, ana).kind).toBe('forbidden');
    expect(words(game)).toEqual(['Prone']);
    game.send(untag(['Mira'], 'PRONE'), ana);
    expect([words(game), words(game, 'f_6')]).toEqual([[], ['Prone']]);
  });

  test('last so many rounds, counting this one, or until they are taken off', () => {
    const game = fight('defiant');
    for (const [word, rounds] of [['Dazed', 1], ['Slowed', 2], ['Burning', 9], ['Cursed']])
      game.send(tag(['Mira'], word, rounds));
    const after = [
      NEXT_ROUND,
      { type: 'start-scene', kind: 'encounter' },
      { type: 'start-scene', kind: 'adventure' },
    ].map((body) => {
      game.send(body);
      return words(game);
    });
    expect(after).toEqual([['Slowed', 'Burning', 'Cursed'], ['Burning', 'Cursed'], ['Cursed']]);
  });

  test('are at most 20 on one target', () => {
    const game = fight('totem');
    for (let n = 0; n < 20; n++) game.send(tag(['Mira'], `Mark ${n}`));
    game.send(tag(['Mira'], 'Mark 3', 2));
    expect(game.refusal(tag(['Tam', 'Mira'], 'Prone')).code).toBe('limit-reached');
  });
});

describe('a call', () => {
  const call = (fields) => ({ type: 'call', dice: 'd20', label: 'Dodge', ...fields });
  const rolled = ({ events }) => events.find(({ type }) => type === 'rolled');

  test('opens a prompt for each caster, whose total passes if it reaches the number, with its bonus', () => {
    const game = fight('totem');
    game.send(call({ casters: ['Mira', 'Tam', 'tam'], against: 12 }));
    expect(game.prompts().map(({ seat, caster }) => [seat, caster])).toEqual([
      [2, 'c_3'],
      [3, 'c_4'],
    ]);
    expect(rolled(game.send(answer(game, 'roll', { bonus: 2 }), { ...bo, dice: [10] }))).toMatchObject({
      total: 12,
      passed: true,
    });
    expect(rolled(game.send(answer(game, 'roll', { bonus: -1 }), { ...ana, dice: [12] }))).toMatchObject({
      total: 11,
      passed: false,
    });
  });

  test('with no number judges nothing, and goes to a seat or to casters', () => {
    const game = fight('totem');
    game.send(call({ seat: 'Ana' }));
    expect(rolled(game.send(answer(game, 'roll'), { ...ana, dice: [20] }))).not.toHaveProperty('passed');
    for (const fields of [{}, { seat: 'Ana', casters: ['Tam'] }])
      expect(game.refusal(call(fields)).kind).toBe('invalid');
  });
});

test.each(RULESETS)('the example in docs/fights.md plays in %s', (ruleset) => {
  const page = readFileSync(new URL('../../../../docs/fights.md', import.meta.url), 'utf8');
  const game = operatorOf(ruleset);
  for (const name of ['Mira', 'Tam']) game.send({ type: 'add-caster', name });
  for (const line of /```jsonl\n(.*?)\n```/s.exec(page)[1].split('\n')) game.send(JSON.parse(line));
  expect([game.state.scene.round, done(game), game.state.prompts.length]).toEqual([2, ['Ghoul 1'], 2]);
});
