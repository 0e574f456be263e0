import { describe, expect, test } from 'vitest';
import { startGame } from '../../support/table.ts';

const [ANA, BO] = [2, 3];
const hour = (n) => `2026-01-01T${n}:00:00.000Z`;

function withWren(houseRules) {
  const game = startGame('totem', { houseRules });
  const added = game.send({ type: 'add-caster', name: 'Wren', seat: ANA, sheet: { hpMax: 18 } }).seq;
  return Object.assign(game, {
    added,
    hp: (hp) => game.send({ type: 'change', casters: ['Wren'], by: { hp } }).seq,
    void: (entry, more, options) => game.send({ type: 'void', entry, ...more }, options),
    roll: (seat = ANA) => game.send({ type: 'roll', dice: 'd6' }, { seat, dice: [4] }),
  });
}

describe('what a void restores', () => {
  test('a later gain that the cap cut short is not refunded twice', () => {
    const game = withWren();
    const wound = game.hp(-5);
    game.hp(10);
    game.hp(-2);

    expect(game.void(wound).events).toEqual([{ type: 'voided', entry: wound, dependents: [] }]);
    expect(game.sheet('Wren').hp).toBe(16);
  });

  test('overlapping voids each take away their own entry, in any order', () => {
    const game = withWren();
    const [a, b] = [game.hp(-1), game.hp(-2)];
    game.void(a);
    const c = game.hp(-4);
    game.hp(-8);
    game.void(b);

    expect(game.void(c).text).toBe(`The GM voids #${c}. Wren: HP 6 → 10.`);
  });

  test('a retired caster returns to its place, with its sheet', () => {
    const game = withWren();
    game.send({ type: 'add-caster', name: 'Odile' });
    game.hp(-3);
    const { casters } = game.state;

    game.void(game.send({ type: 'retire-caster', caster: 'Wren' }).seq);

    expect(game.state.casters).toEqual(casters);
  });

  test('a roll’s number is not given back, and seats stay', () => {
    const game = withWren();
    const { seq } = game.roll();
    game.send({ type: 'add-seat', name: 'Cy' });
    game.send({ type: 'remove-seat', seat: ANA });
    const { seats } = game.state;
    const own = game.roll(BO).seq;

    game.void(own);
    game.void(seq);

    expect(game.state.seats).toEqual(seats);
    expect(game.roll(BO).entry.roll.n).toBe(1);
  });

  test('it closes every dispute over its entry and its dependents, and no other', () => {
    const game = withWren();
    const [wound, { seq: roll }] = [game.hp(-1), game.roll()];
    for (const [seat, entry] of [
      [ANA, game.added],
      [BO, game.added],
      [ANA, wound],
      [BO, roll],
    ]) {
      game.send({ type: 'dispute', entry }, { seat });
    }

    const closed = { seq: game.void(game.added, { cascade: true }).seq, verdict: 'voided' };

    expect(game.state.disputes.map((dispute) => dispute.closed)).toEqual([closed, closed, closed, undefined]);
  });
});

describe('dependents', () => {
  test('are listed in a refusal, and go with the target on a cascade', () => {
    const game = withWren();
    const wound = game.hp(-1);
    game.roll();
    const declared = game.send({ type: 'declare', caster: 'Wren', set: { freeHand: false } }).seq;
    const dependents = [wound, declared];

    expect(game.refusal({ type: 'void', entry: game.added })).toMatchObject({
      code: 'has-dependents',
      extra: { dependents },
    });
    expect(game.void(game.added, { cascade: true }).events[0]).toEqual({
      type: 'voided',
      entry: game.added,
      dependents,
    });
    expect(game.state.casters).toEqual([]);
    expect(game.refusal({ type: 'void', entry: wound }).code).toBe('already-voided');
  });

  test('do not include a request that was made after its seat’s disputes were settled', () => {
    const game = withWren();
    const rolls = Array.from({ length: 20 }, () => game.roll().seq);
    for (const entry of rolls) game.send({ type: 'dispute', entry }, { seat: ANA });
    const wound = game.hp(-1);
    game.send({ type: 'rule', entry: rolls[0], verdict: 'stands' });
    game.send({ type: 'rest', length: 'day' }, { seat: ANA });

    expect(game.void(wound).events[0].dependents).toEqual([]);
    expect(game.prompts()).toMatchObject([{ kind: 'approve', by: ANA }]);
  });

  test('do not include the handing on of a prompt whose deadline an earlier void renewed', () => {
    const game = startGame('spirit', { houseRules: { answerWithinHours: 1 } });
    const { seq: unrelated } = game.send({ type: 'roll', dice: 'd6' }, { dice: [4] });
    const spells = [{ name: 'Bolt', school: 'Fire', might: 1, range: 1, area: 0, duration: 0 }];
    game.send({ type: 'add-caster', name: 'Hexer', sheet: { schools: { Fire: 3 }, spirit: 9, momentum: 9, spells } });
    game.send({ type: 'add-caster', name: 'Wren', seat: ANA });
    game.send({ type: 'start-scene', kind: 'encounter' });
    game.send({ type: 'bind', caster: 'Hexer', spell: 'Bolt', result: 2 });
    game.send({ type: 'cast', caster: 'Hexer', targets: ['Wren'], result: 2 });
    const [prompt] = game.prompts();
    const answer = game.send({ type: 'answer', prompt: prompt.id, choice: prompt.default }, { dice: () => 6 });
    game.send({ type: 'void', entry: answer.seq }, { now: hour(15) });
    game.send({ type: 'assign-caster', caster: 'Wren', seat: BO });

    const { events } = game.send({ type: 'void', entry: unrelated });

    expect(events).toEqual([{ type: 'voided', entry: unrelated, dependents: [] }]);
    expect(game.prompts()).toMatchObject([{ id: prompt.id, seat: BO, deadline: hour(16) }]);
  });
});

test('a prompt that a void reopens gets a new deadline, and one that stayed open keeps its own', () => {
  const game = withWren({ answerWithinHours: 2 });
  for (const seat of [ANA, BO]) game.send({ type: 'call', seat, dice: 'd20', label: 'A save' });
  const pass = { type: 'answer', prompt: game.prompts()[0].id, choice: 'pass' };
  const timedOut = game.send(pass, { seat: 0, now: hour(14) }).seq;

  game.void(timedOut, {}, { now: hour(15) });

  expect(game.prompts().map(({ seat, deadline }) => [seat, deadline])).toEqual([
    [ANA, hour(17)],
    [BO, hour(14)],
  ]);
  expect(game.refusal(pass, { seat: 0, now: hour(16) }).code).toBe('not-due');
});

describe('what cannot be voided', () => {
  test.each([
    { type: 'add-seat', name: 'Cy' },
    { type: 'reset-seat', seat: BO },
    { type: 'remove-seat', seat: BO },
    { type: 'dispute', entry: 1 },
    { type: 'rule', entry: 2, verdict: 'stands' },
    { type: 'void', entry: 3 },
  ])('$type is not play', (body) => {
    const game = withWren();
    game.send({ type: 'dispute', entry: 2 });

    expect(game.refusal({ type: 'void', entry: game.send(body).seq }).code).toBe('not-voidable');
  });

  test('the creation, an entry yet to come, or anything at a player’s word', () => {
    const game = withWren();

    expect(game.refusal({ type: 'void', entry: 0 }).code).toBe('not-voidable');
    expect(game.refusal({ type: 'void', entry: game.added + 1 }).code).toBe('no-such-entry');
    expect(game.refusal({ type: 'void', entry: game.added }, { seat: ANA }).code).toBe('gm-only');
  });

  test('an entry 501 back, while one 500 back can be', () => {
    const game = withWren();
    const [beyond, within] = [game.hp(-1), game.hp(-2)];
    while (game.state.seq + 1 - within < 500) game.roll();

    expect(game.refusal({ type: 'void', entry: beyond })).toMatchObject({
      code: 'too-far-back',
      message: expect.stringContaining('cause'),
    });
    game.void(within);
    expect(game.sheet('Wren').hp).toBe(17);
  });
});
