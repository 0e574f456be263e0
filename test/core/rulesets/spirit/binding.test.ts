import { describe, expect, it } from 'vitest';
import {
  ANA,
  adjust,
  BOTCH,
  bind,
  bound,
  boundEarlier,
  cast,
  downtime,
  encounter,
  eventOf,
  NEXT_ROUND,
  OGRE,
  SUCCESS,
} from './scenes.ts';

/** Casts, and lets the round end. */
function paidFor(game) {
  const sent = game.send(cast([OGRE], { result: SUCCESS }));
  game.send(NEXT_ROUND);
  return eventOf(sent, 'cast');
}

describe('binding', () => {
  it("rolls the Source ability against the spell's Complexity, and costs 1 Momentum", () => {
    expect(encounter().send(bind('Firebolt'), { seat: ANA, dice: [4, 5] }).text).toBe(
      'Mira binds Firebolt: 4 + 5 + Wizardry 3 against Complexity 5, a Success. It can be cast at normal cost. Momentum 4 → 3.',
    );
  });

  it('locks the spell for the whole encounter on a Botch, and still costs Momentum', () => {
    const game = encounter();
    game.send(bind('Firebolt'), { dice: [2, 3] });
    expect(game.sheet('Mira').momentum).toBe(3);
    game.send(NEXT_ROUND);
    expect(game.refusal(cast([OGRE])).code).toBe('nothing-bound');
    expect(game.refusal(bind('Firebolt')).message).toBe(
      'Mira botched Firebolt, and cannot bind it again in this encounter.',
    );
  });

  it.each([
    ['doubles the cost of a cast on a Sacrifice', [3, 3], 2],
    ['leaves the cost as it is on a Success', [4, 5], 7],
    ['makes the cast free on a Triumph', [6, 6], 12],
  ])('%s', (_, dice, spiritLeft) => {
    const game = encounter();
    game.send(bind('Firebolt'), { dice });
    paidFor(game);
    expect(game.sheet('Mira').spirit).toBe(spiritLeft);
  });

  it('must come before any cast', () => {
    expect(encounter().refusal(cast([OGRE])).message).toBe('Mira must bind a spell before casting.');
  });

  it('serves every cast until another spell is bound', () => {
    const game = bound({ mira: { spirit: 30 } });
    expect([paidFor(game).spell, paidFor(game).spell]).toEqual(['Firebolt', 'Firebolt']);
    game.send(bind('Fireball', { result: SUCCESS }));
    expect(paidFor(game).spell).toBe('Fireball');
  });

  it('can be tried again, and the new result stands even if worse', () => {
    const game = boundEarlier({ result: 3 });
    game.send(bind('Firebolt'), { dice: [3, 3] });
    expect(paidFor(game).cost).toBe(10);
  });

  it('survives a Botch on another spell, but not on its own', () => {
    const game = boundEarlier();
    game.send(bind('Fireball', { result: BOTCH }));
    expect(paidFor(game).spell).toBe('Firebolt');
    game.send(bind('Firebolt', { result: BOTCH }));
    expect(game.refusal(cast([OGRE])).code).toBe('nothing-bound');
  });

  it('ends with the encounter, as do lock-outs', () => {
    const game = boundEarlier();
    game.send(bind('Fireball', { result: BOTCH }));
    game.send({ type: 'start-scene', kind: 'encounter' });
    expect(game.sheet('Mira')).toMatchObject({ binding: null, lockouts: [] });
  });

  it('happens only in an encounter', () => {
    expect(downtime().refusal(bind('Firebolt')).code).toBe('not-in-encounter');
  });

  it('needs a spell that this caster has researched', () => {
    const game = encounter();
    expect(game.refusal(bind('Fireball', { caster: 'Hexer' })).message).toContain('Firebolt');
  });

  it('is refused without Momentum until the GM grants some', () => {
    const game = encounter({ mira: { momentum: 0 }, houseRules: { momentumPerRound: 0 } });
    expect(game.refusal(bind('Firebolt')).message).toBe('Mira has 0 Momentum; binding costs 1.');
    game.send({ type: 'change', casters: ['Mira'], by: { momentum: 1 } });
    game.send(bind('Firebolt'), { dice: [4, 5] });
    expect(game.sheet('Mira').binding.result).toBe(SUCCESS);
  });

  it.each([
    [0, [3, 3, 3]],
    [2, [5, 7, 7]],
  ])('with momentumPerRound %i, gives that much in each round of an encounter only', (momentumPerRound, expected) => {
    const game = downtime({ houseRules: { momentumPerRound } });
    const steps = [
      { type: 'start-scene', kind: 'encounter' },
      { type: 'next-round' },
      { type: 'start-scene', kind: 'adventure' },
    ];
    const after = steps.map((step) => {
      game.send(step);
      return game.sheet('Mira').momentum;
    });
    expect(after).toEqual(expected);
  });

  it("shows a GM's result as entered, and takes none from a player", () => {
    const game = encounter();
    expect(game.refusal(bind('Firebolt', { result: 3 }), { seat: ANA }).kind).toBe('forbidden');
    expect(game.send(bind('Firebolt', { result: 0 })).text).toContain('a Botch, entered by the GM, not rolled.');
  });

  it.each(['incapacitated', 'dead'])('is beyond a caster who is %s, as is casting', (status) => {
    const game = bound();
    game.send(adjust('Mira', { status }));
    expect(game.refusal(bind('Firebolt')).message).toBe(`Mira is ${status} and cannot bind.`);
    expect(game.refusal(cast([OGRE])).message).toBe(`Mira is ${status} and cannot cast.`);
  });
});
