import { describe, expect, test } from 'vitest';
import { rulesOf } from '../../../src/core/game/rules.ts';
import { START } from '../../support/table.ts';
import { ANA, BO, bind, downtime, incoming } from '../rulesets/spirit/scenes.ts';

const [ana, bo] = [{ seat: ANA }, { seat: BO }];
const CALL = { type: 'call', seat: ANA, dice: 'd6', label: 'Spot' };
const hour = (count) => new Date(Date.parse(START) + count * 3_600_000).toISOString();
const deadlines = (game) => game.state.prompts.map(({ deadline }) => deadline);

/** A prompt with no deadline, then two that fall due at hour 24. */
function waiting() {
  const game = downtime();
  game.send(CALL);
  game.send({ type: 'set-house-rules', houseRules: { answerWithinHours: 24 } });
  for (const _ of [1, 2]) game.send(CALL);
  return game;
}

test.each([
  { type: 'set-game', name: 'B' },
  { type: 'extend', hours: 1 },
  { type: 'close-game' },
  { type: 'reopen-game' },
])('$type is a GM’s, and cannot be voided', (body) => {
  const game = waiting();
  if (body.type === 'reopen-game') game.send({ type: 'close-game' });
  expect(game.refusal(body, ana).code).toBe('gm-only');
  const { seq } = game.send(body);
  if (game.state.closed) game.send({ type: 'reopen-game' });
  expect(game.refusal({ type: 'void', entry: seq }).code).toBe('not-voidable');
});

test('set-game changes what it names and no more, and outlasts a void', () => {
  const game = downtime();
  game.send({ type: 'set-game', name: 'The Long Night' });
  expect(game.state).toMatchObject({ name: 'The Long Night', visibility: 'unlisted' });
  game.send({ type: 'set-game', visibility: 'private' });
  game.send({ type: 'void', entry: 4 });
  expect(game.state).toMatchObject({ name: 'The Long Night', visibility: 'private' });
  expect(game.refusal({ type: 'set-game' }).kind).toBe('invalid');
});

describe('rename-caster', () => {
  const rename = (name, caster = 'Mira') => ({ type: 'rename-caster', caster, name });

  test('is for the owner or a GM, keeps the caster and its prompts, and frees the old name', () => {
    const game = incoming();
    const before = game.caster('Hexer');
    expect(game.refusal(rename('Vex', 'Hexer'), ana).code).toBe('not-your-caster');
    game.send(rename('Vex', 'Hexer'), bo);
    expect(game.caster('Vex')).toEqual({ ...before, name: 'Vex' });
    expect(game.prompts()[0].text).toContain('reaches Vex');
    game.send(rename('Hexer'));
    expect(game.state.casters.map(({ name }) => name)).toEqual(['Hexer', 'Vex']);
  });

  test('can mend the case or the accents of a name', () => {
    const game = downtime();
    for (const name of ['MIRA', 'Míra']) {
      game.send(rename(name), ana);
      expect(game.state.casters[0].name).toBe(name);
    }
  });

  test.each([
    ['Hexer', 'name-taken'],
    [' hexer', 'name-taken'],
    ['Hехеr', 'misleading-name'],
    ['C_4', 'misleading-name'],
    ['The Server', 'misleading-name'],
  ])('to “%s” is refused', (name, code) => {
    expect(downtime().refusal(rename(name), ana).code).toBe(code);
  });

  test('is play: a void gives the name back, and takes whoever has had it since', () => {
    const game = downtime();
    const { seq } = game.send(rename('Myra'), ana);
    game.send({ type: 'roll', dice: 'd6', caster: 'Myra' }, { ...ana, dice: [3] });
    const heir = game.send({ type: 'add-caster', name: 'Mira' });
    expect(game.send({ type: 'void', entry: seq, cascade: true }).events[0].dependents).toEqual([heir.seq]);
    expect(game.state.casters.map(({ name }) => name)).toEqual(['Mira', 'Hexer']);
  });
});

describe('a closed game', () => {
  test.each(['spirit', 'totem', 'defiant'])('of %s takes only seat commands, redact, reveal and reopen-game', (id) => {
    const taken = [...rulesOf({ ruleset: id }).commands.values()].filter(({ rule }) => rule.whenClosed);
    expect(
      taken
        .map(({ type }) => type)
        .filter((type) => !/-seat$|^open-foe$|^mark-restore$/.test(type))
        .sort(),
    ).toEqual(['redact', 'reopen-game', 'reveal']);
  });

  test('refuses the rest, from a player, a GM and the clock alike', () => {
    const game = waiting();
    game.send({ type: 'close-game' });
    const pass = { type: 'answer', prompt: 'p_7', choice: 'pass' };

    for (const [body, options] of [
      [{ type: 'roll', dice: 'd6' }, ana],
      [{ type: 'dispute', entry: 3 }, ana],
      [bind('Firebolt'), ana],
      [pass, ana],
      [pass, { seat: 0, now: hour(25) }],
      [{ type: 'void', entry: 5 }],
      [{ type: 'set-game', name: 'B' }],
      [{ type: 'extend', hours: 1 }],
      [{ type: 'close-game' }],
    ]) {
      expect(game.refusal(body, options), body.type).toMatchObject({ kind: 'rules', code: 'game-closed' });
    }
    game.send({ type: 'add-seat', name: 'Cy' });
    for (const type of ['reset-seat', 'remove-seat']) game.send({ type, seat: 'Cy' });
  });

  test('times every deadline afresh when it is reopened, and a void reaches across the pause', () => {
    const game = waiting();
    expect(game.refusal({ type: 'reopen-game' }).kind).toBe('rules');
    game.send({ type: 'close-game' }, { now: hour(20) });
    game.send({ type: 'reopen-game' }, { now: hour(1000) });
    expect(deadlines(game)).toEqual([undefined, hour(1024), hour(1024)]);

    const { seq } = game.send({ type: 'roll', dice: 'd6' }, { dice: [1] });
    expect(game.send({ type: 'void', entry: 7 }, { now: hour(1001) }).events[0].dependents).toEqual([]);
    expect([game.state.closed, game.state.voided[seq], deadlines(game)]).toEqual([
      false,
      undefined,
      [undefined, hour(1024)],
    ]);
  });
});

describe('extend', () => {
  test('moves one deadline, or all, and gives none to a prompt that has none', () => {
    const game = waiting();
    game.send({ type: 'extend', prompt: 'P_8', hours: 6 }, { now: hour(2) });
    expect(deadlines(game)).toEqual([undefined, hour(24), hour(30)]);
    game.send({ type: 'extend', hours: 10 });
    expect(deadlines(game)).toEqual([undefined, hour(34), hour(40)]);
  });

  test('holds against the clock, and against a void of something else', () => {
    const game = waiting();
    game.send({ type: 'extend', hours: 6 });
    game.send({ type: 'void', entry: 5 });
    const pass = { type: 'answer', prompt: 'p_7', choice: 'pass' };
    expect(game.refusal(pass, { seat: 0, now: hour(29) }).code).toBe('not-due');
    expect(game.send(pass, { seat: 0, now: hour(30) }).events[0].how).toBe('deadline');
  });

  test.each([
    [{ prompt: 'p_5', hours: 1 }, 'no-deadline'],
    [{ prompt: 'p_99', hours: 1 }, 'prompt-closed'],
    [{ hours: 0 }, 'invalid-field'],
    [{ hours: -5 }, 'invalid-field'],
  ])('%j is refused', (fields, code) => {
    expect(waiting().refusal({ type: 'extend', ...fields }).code).toBe(code);
  });
});
