import { describe, expect, it } from 'vitest';
import { ana, answer, castBolt, gameWithMira } from './mira.ts';

const invoke = { type: 'invoke', caster: 'Mira' };
const endTurn = { type: 'end-turn', caster: 'Mira' };
const nextRound = { type: 'next-round' };
const scene = (kind) => ({ type: 'start-scene', kind });
const potential = (game) => game.sheet('Mira').potential;

function encounter(sheet) {
  const game = gameWithMira({ focus: true, potentialPerTurn: 2, ...sheet });
  game.send(scene('encounter'));
  return game;
}

describe('Potential from turn to turn', () => {
  it('comes from Skills, which not every caster has', () => {
    expect([potential(gameWithMira()), potential(gameWithMira({ potentialPerTurn: 2 }))]).toEqual([0, 2]);
  });

  it('is renewed when the turn ends', () => {
    const game = encounter();
    game.send(castBolt({ potential: 2 }), ana);
    expect(game.send(endTurn, ana).text).toBe('Mira ends their turn. Potential 0 → 2.');
  });

  it('is lost if unspent when the turn ends', () => {
    const game = encounter({ potential: 5 });
    game.send(endTurn, ana);
    expect(potential(game)).toBe(2);
  });

  it.each([
    [3, 2, 4],
    [3, 5, 5],
    [0, 5, 2],
  ])('is kept after Invoke up to Magic: Magic %i with %i unspent gives %i', (magic, unspent, next) => {
    const game = encounter({ magic, potential: unspent });
    game.send(invoke, ana);
    game.send(endTurn, ana);
    expect(potential(game)).toBe(next);
  });

  it('is not kept by Invoke once it has been spent', () => {
    const game = encounter();
    game.send(invoke, ana);
    game.send(castBolt({ potential: 1 }), { ...ana, dice: [6] });
    game.send(endTurn, ana);
    expect(potential(game)).toBe(3);
  });

  it('is kept for one turn only, however often the caster invoked', () => {
    const game = encounter({ magic: 1 });
    for (const command of [invoke, invoke, nextRound]) game.send(command);
    expect(potential(game)).toBe(3);
    game.send(nextRound);
    expect(potential(game)).toBe(2);
  });
});

describe('ending a turn', () => {
  it('happens once a round in an encounter', () => {
    const game = encounter();
    game.send(endTurn, ana);
    expect(game.refusal(endTurn, ana)).toMatchObject({
      code: 'turn-over',
      message: 'Mira has already ended their turn in round 1.',
    });
    game.send(nextRound);
    expect(game.send(endTurn, ana).text).toBe('Mira ends their turn.');
  });

  it('is done by the next round for those who have not, and for them alone', () => {
    const game = encounter();
    game.send({ type: 'add-caster', name: 'Oren', sheet: { potential: 4, potentialPerTurn: 1 } });
    for (const command of [invoke, endTurn, nextRound]) game.send(command);
    expect([potential(game), game.sheet('Oren').potential]).toEqual([4, 1]);
  });

  it('is not done a second time in a round by a rest', () => {
    const game = encounter();
    game.send(endTurn);
    expect(game.refusal({ type: 'rest' }).code).toBe('in-encounter');
  });

  it("needs the GM's yes outside an encounter, where it has no limit", () => {
    const game = gameWithMira({ potential: 0, potentialPerTurn: 2 });
    game.send(endTurn, ana);
    expect(potential(game)).toBe(0);
    answer(game, 'yes');
    expect(potential(game)).toBe(2);
    expect(game.send(endTurn).text).toBe('Mira ends their turn.');
  });

  it('is done by the end of an encounter', () => {
    const game = encounter({ potential: 5 });
    game.send(scene('adventure'));
    expect(potential(game)).toBe(2);
  });

  it.each([
    [5, 5],
    [0, 2],
  ])('is not done by the start of an encounter, which a caster with %i Potential enters with %i', (before, after) => {
    expect(potential(encounter({ potential: before }))).toBe(after);
  });
});
