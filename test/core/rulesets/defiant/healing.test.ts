import { describe, expect, it } from 'vitest';
import { ana, answer, castBolt, gameWithMira } from './mira.ts';

const recover = (wounds) => ({ type: 'recover', caster: 'Mira', wounds });
const wounds = (game) => game.sheet('Mira').wounds;
const flagged = ({ events }) => events.some(({ type }) => type === 'flagged');

describe('recovering', () => {
  it("heals wounds on the GM's yes", () => {
    const game = gameWithMira({ wounds: 3 });
    game.send(recover(2), ana);
    expect(wounds(game)).toBe(3);
    answer(game, 'yes');
    expect(wounds(game)).toBe(1);
  });

  it('heals no more than there are', () => {
    expect(gameWithMira({ wounds: 1 }).send(recover(4)).text).toBe('Mira recovers from up to 4 wounds. Wounds 1 → 0.');
  });
});

describe('resting', () => {
  it("ends the turn on the GM's yes, and heals nothing", () => {
    const game = gameWithMira({ wounds: 3, potential: 0, potentialPerTurn: 2 });
    game.send({ type: 'rest' }, ana);
    expect(game.sheet('Mira').potential).toBe(0);
    answer(game, 'yes');
    expect(game.sheet('Mira')).toMatchObject({ wounds: 3, potential: 2 });
  });

  it('heals restHeals wounds, down to none, for those who rest', () => {
    const game = gameWithMira({ wounds: 3, houseRules: { restHeals: 2 } });
    game.send({ type: 'add-caster', name: 'Oren', sheet: { wounds: 5 } });
    expect(game.send({ type: 'rest', casters: ['Mira'] }).text).toBe('Mira rests. Wounds 3 → 1.');
    game.send({ type: 'rest' });
    expect([wounds(game), game.sheet('Oren').wounds]).toEqual([0, 3]);
  });

  it('tells the same story whatever was left to heal, so that it never stands in the way of a void', () => {
    const story = (sheet) =>
      gameWithMira({ houseRules: { restHeals: 2 }, ...sheet })
        .send({ type: 'rest' })
        .events.filter(({ type }) => type !== 'changed');
    expect(story({ wounds: 0 })).toEqual(story({ wounds: 5, potential: 3, invoked: true }));
  });
});

describe('the wound limit', () => {
  it('does not exist unless the table sets one', () => {
    expect(flagged(gameWithMira({ wounds: 99 }).send(castBolt(), { dice: [1, 1] }))).toBe(false);
  });

  it('flags the caster for the GM once, on reaching it', () => {
    const game = gameWithMira({ houseRules: { woundLimit: 2 } });
    const casts = [1, 2].map(() => game.send(castBolt(), { ...ana, dice: [1, 6] }));
    const more = game.send({ type: 'change', casters: ['Mira'], by: { wounds: 1 } });
    expect([...casts, more].map(flagged)).toEqual([false, true, false]);
    expect(casts[1].text).toContain('has reached the limit of wounds');
  });
});

describe('voiding a cast', () => {
  it('gives back its Potential and its wounds, once', () => {
    const game = gameWithMira({ magic: 1, focus: true, potential: 3, wounds: 1 });
    const { seq } = game.send(castBolt({ potential: 2 }), { ...ana, dice: [1, 2] });
    game.send({ type: 'void', entry: seq });
    expect(game.sheet('Mira')).toMatchObject({ potential: 3, wounds: 1 });
    expect(game.refusal({ type: 'void', entry: seq }).kind).toBe('rules');
  });

  it('leaves the wounds of a game without it, when a rest has since healed to none', () => {
    const game = gameWithMira({ houseRules: { restHeals: 5 } });
    const { seq } = game.send(castBolt(), { ...ana, dice: [1, 1] });
    game.send({ type: 'rest' });
    game.send(castBolt(), { ...ana, dice: [1, 6] });
    game.send({ type: 'void', entry: seq });
    expect(wounds(game)).toBe(1);
  });
});
