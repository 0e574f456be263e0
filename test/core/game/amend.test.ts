import { describe, expect, test } from 'vitest';
import { operatorOf } from '../../support/forge.ts';
import { START, startGame } from '../../support/table.ts';
import { FIREBALL } from '../rulesets/spirit/scenes.ts';
import { amend, ana, answer, bo, damage, fight, harm, kinds, life, SETTLE, undo } from './fights/fight.ts';

const roll = (dice) => ({ type: 'roll', dice });
const at = (...targets) => ({ type: 'cast', caster: 'Mira', targets });
const DOOR = { name: 'Door', abjuration: 0 };
const amended = ({ events }) => events[0];
const told = (events, type) => events.find((event) => event.type === type);

/** Mira has bound Fireball, of Might 3 and cost 5. With 4 + 5 it is a Success against a Ghoul or Tam. */
function bound(houseRules) {
  const game = fight('spirit', { houseRules, mira: { spells: [FIREBALL] } });
  game.send({ type: 'bind', caster: 'Mira', spell: 'Fireball', result: 2 });
  return game;
}
const casting = { ...ana, dice: [4, 5] };

test('an amendment is a GM’s, rolls nothing, and moves the table to what the other command gives', () => {
  const game = bound({ applyHarm: 'always' });
  const { seq } = game.send(at('Ghoul 1'), casting);
  const { rolls } = game.state;
  expect(game.refusal(amend(seq, at('Ghoul 2')), ana).code).toBe('gm-only');

  const { entry } = game.send(amend(seq, at('ghoul 2')));

  expect(amended(entry)).toMatchObject({ type: 'amended', entry: seq, dependents: [] });
  expect(told(amended(entry).events, 'cast')).toMatchObject({ targets: ['f_6_2'], dice: [4, 5], seat: 2 });
  expect([entry.roll, game.state.rolls, game.state.amended]).toEqual([undefined, rolls, { [seq]: entry.seq }]);
  expect([damage(game), game.sheet('Mira').spirit]).toEqual([[0, 3], 5]);
});

describe('its dice', () => {
  test.each([
    ['2d6+4', 11],
    ['1d6', 3],
  ])('may be the same or the first of them: %s', (dice, total) => {
    const game = fight('totem');
    const { seq } = game.send(roll('2d6'), { ...ana, dice: [3, 4] });
    expect(amended(game.send(amend(seq, roll(dice)))).events).toMatchObject([{ type: 'rolled', seat: 2, total }]);
    expect(amended(game.send(amend(seq, roll('2d6-1')))).events).toMatchObject([{ total: 6 }]);
  });

  test.each(['3d6', '2d8', '1d6+1d4', '2d6!'])('may not be more or others: %s', (dice) => {
    const game = fight('totem');
    const { seq } = game.send(roll('2d6'), { dice: [3, 6] });
    expect(game.refusal(amend(seq, roll(dice)))).toMatchObject({ kind: 'rules', code: 'other-dice' });
  });

  test('are none if the entry had none', () => {
    const game = fight('totem');
    const { seq } = game.send(harm(['Mira'], 3));
    expect(game.refusal(amend(seq, harm(['Mira'], undefined, { dice: 'd6' }))).code).toBe('other-dice');
  });

  test('do not stretch to a standing order, whose prompt stays open, also in a later replay', () => {
    const game = bound();
    game.send({ type: 'standing-order', caster: 'Tam', kind: 'abjure', choice: 'roll' }, bo);
    const earlier = game.send(harm(['Mira'], 1));
    const { seq } = game.send(at('Ghoul 1'), casting);
    game.send(amend(seq, at('Tam')));
    expect(kinds(game)).toEqual(['abjure']);
    game.send(undo(earlier.seq));
    expect(kinds(game)).toEqual(['abjure']);
  });
});

test('it is decided as from the same sender, at the same time and with the same ids', () => {
  const game = bound({ answerWithinHours: 1 });
  const { seq } = game.send(at('Ghoul 1'), casting);
  expect(game.refusal(amend(seq, { ...at('Tam'), result: 3 })).kind).toBe('rules');
  expect(game.refusal(amend(seq, { ...at('Mira'), caster: 'Tam' })).kind).toBe('rules');
  expect(game.refusal(amend(seq, roll('2d6'))).kind).toBe('invalid');

  const { events } = amended(game.send(amend(seq, at('Tam')), { now: '2026-02-01T00:00:00.000Z' }));

  const deadline = new Date(Date.parse(START) + 3_600_000).toISOString();
  expect(told(events, 'prompt-opened').prompt).toMatchObject({ id: `p_${seq}`, kind: 'abjure', deadline });
});

test('a prompt that it hands to someone else gets a new deadline', () => {
  const game = bound({ answerWithinHours: 24 });
  const { seq } = game.send(at('Mira'), casting);
  game.send(amend(seq, at('Tam')), { now: '2026-01-02T11:59:00.000Z' });
  expect(game.state.prompts).toMatchObject([{ seat: 3, deadline: '2026-01-03T11:59:00.000Z' }]);
});

test('its dependents are as for a void, and a round gives its settled answers again', () => {
  const game = bound();
  const { seq } = game.send(at('Ghoul 1'), casting);
  const settled = game.fork();
  const applied = game.send(answer(game, 'apply'));
  expect(game.refusal(amend(seq, at('Ghoul 2'))).extra.dependents).toEqual([applied.seq]);
  game.send(amend(seq, at('Ghoul 2'), true));
  expect([damage(game), game.prompts()[0].amounts]).toEqual([[0, 0], { f_6_2: 3 }]);

  settled.send(SETTLE);
  settled.send(amend(seq, at('Ghoul 2')));
  expect([damage(settled), settled.state.scene.round]).toEqual([[0, 3], 2]);
});

test('a request’s yes is played again with its own dice, and stays so in a later replay', () => {
  const game = bound({ applyHarm: 'always' });
  const earlier = game.send(harm(['Mira'], 1));
  const { seq } = game.send(at(DOOR, 'Ghoul 1'), ana);
  game.send(answer(game, 'yes'), { dice: [4, 5] });

  expect(amended(game.send(amend(seq, at(DOOR, 'Ghoul 2')))).dependents).toEqual([]);
  expect(game.send(undo(earlier.seq)).events[0].dependents).toEqual([]);
  expect([damage(game), life(game)]).toEqual([[0, 3], 10]);
});

test('a yes that was played again is marked as amended, and its dispute is closed', () => {
  const game = bound({ applyHarm: 'always' });
  const asked = game.send(at(DOOR, 'Ghoul 1'), ana);
  const yes = game.send(answer(game, 'yes'), { dice: [4, 5] });
  game.send({ type: 'dispute', entry: yes.seq }, ana);
  const { seq } = game.send(amend(asked.seq, at(DOOR, 'Ghoul 2')));

  expect(game.state.amended).toEqual({ [asked.seq]: seq, [yes.seq]: seq });
  expect(game.state.disputes.map(({ closed }) => closed)).toEqual([{ seq, verdict: 'corrected' }]);
});

test('the original is named to amend again or to void, and every replay uses the latest amendment', () => {
  const game = fight('defiant');
  const [first, second] = [harm(['Mira'], 1), harm(['Tam'], 1)].map((body) => game.send(body));
  const amendment = game.send(amend(first.seq, harm(['Mira'], 4)));
  game.send(amend(first.seq, harm(['Mira'], 6)));
  for (const body of [undo(amendment.seq), amend(amendment.seq, amend(first.seq, harm(['Mira'], 2)))]) {
    expect(game.refusal(body).code).toBe('not-voidable');
  }

  game.send(undo(second.seq));
  expect([life(game), life(game, 'Tam')]).toEqual([4, 10]);
  game.send(undo(first.seq));
  expect([life(game), game.refusal(amend(first.seq, harm(['Mira'], 2))).code]).toEqual([10, 'already-voided']);
});

test('it closes the entry’s disputes as corrected, and may name a foe who has since left', () => {
  const game = fight('defiant');
  const { seq } = game.send(harm(['Mira'], 1));
  game.send({ type: 'dispute', entry: seq }, ana);
  const removal = game.send({ type: 'remove-foe', foes: ['Ghoul 2'] });
  game.send(amend(seq, harm(['Ghoul 2'], 1)));
  game.send(undo(removal.seq));
  expect([game.state.disputes[0].closed.verdict, damage(game)]).toEqual(['corrected', [0, 1]]);
});

test('add-foe, a secret roll, a seat and an entry of edition 1 cannot be amended', () => {
  const game = fight('totem', { start: operatorOf });
  const secret = { type: 'secret-roll', dice: 'd20' };
  const { seq } = game.send(secret);
  for (const body of [amend(6, { type: 'add-foe', name: 'Wight' }), amend(seq, secret)]) {
    expect(() => game.send(body)).toThrow('cannot be amended');
  }
  expect(() => game.send(amend(1, { type: 'add-seat', name: 'Cy' }))).toThrow('Only play');

  const old = startGame('totem', { v: 1 });
  old.send(roll('1d6'), { dice: [1] });
  expect(old.refusal(amend(3, roll('1d6+1')), { v: 2 }).code).toBe('not-amendable');
});

test('an amendment cannot bring in a name that misleads', () => {
  const game = fight('totem');
  expect(game.refusal(amend(4, { type: 'add-caster', name: 'Mirа', seat: 3 })).code).toBe('misleading-name');
  game.send(amend(4, { type: 'add-caster', name: 'Tam', seat: 3, sheet: { hp: 20 } }));
  expect(life(game, 'Tam')).toBe(20);
});
