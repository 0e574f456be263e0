import { describe, expect, it } from 'vitest';
import { ANA, adjust, answer, soul, spell, table } from './setup.ts';

const weary = { hp: 10, exhausted: 3, healingLocked: true, shunned: true };
const recover = (hp: number) => ({ type: 'recover', caster: 'Mira', hp });

describe('rest', () => {
  it.each([
    ['night', 'night', { ...weary, exhausted: 0 }],
    ['night', 'day', weary],
    ['day', 'night', { hp: 10, exhausted: 0, healingLocked: false, shunned: false }],
    ['day', 'day', { hp: 10, exhausted: 0, healingLocked: false, shunned: false }],
  ])('for a %s, where dice return after a %s, leaves %o', (length, diceReturn, after) => {
    const game = table({ sheet: weary, houseRules: { diceReturn } });
    game.send({ type: 'rest', length });
    expect(game.sheet('Mira')).toMatchObject(after);
  });

  it("waits for the GM when a player asks, and is only for that player's casters", () => {
    const game = table({ sheet: weary });
    game.send(adjust({ exhausted: 1 }, 'Tam'));
    game.send({ type: 'rest', length: 'Night' }, { seat: ANA });
    expect(game.sheet('Mira').exhausted).toBe(3);
    const { text } = game.send(answer(game.prompts()[0], 'yes'));
    expect(text).toContain('Mira rests for a night.');
    expect(text).toContain('Exhausted dice 3 → 0');
    expect(game.sheet('Tam').exhausted).toBe(1);
  });

  it('is for everyone when the GM names nobody', () => {
    expect(table().send({ type: 'rest', length: 'day' }).text).toBe('Mira and Tam rest for a full day.');
  });
});

describe('healing', () => {
  it('adds HP, up to the maximum', () => {
    const game = table({ sheet: { hp: 0 } });
    game.send(recover(12));
    expect(game.sheet('Mira').hp).toBe(12);
    game.send(recover(12));
    expect(game.sheet('Mira').hp).toBe(20);
  });

  it.each([
    ['a spell', spell(1)],
    ['a soul that fails', soul()],
  ])('is locked after %s until a full day of rest', (_, cast) => {
    const game = table({ sheet: { hp: 10 } });
    game.send(cast, { dice: [1] });
    game.send({ type: 'rest', length: 'night' });
    expect(game.refusal(recover(1))).toMatchObject({
      code: 'healing-locked',
      message: 'Mira has cast, and cannot heal until a full day of rest.',
    });
    game.send({ type: 'rest', length: 'day' });
    game.send(recover(20));
    expect(game.sheet('Mira').hp).toBe(20);
  });

  it('is locked against change too, though Damage is not', () => {
    const game = table({ sheet: weary });
    expect(game.refusal({ type: 'change', casters: ['Mira'], by: { hp: 1 } }).code).toBe('healing-locked');
    game.send({ type: 'change', casters: ['Mira'], by: { hp: -4 } });
    expect(game.sheet('Mira').hp).toBe(6);
  });

  it('cannot be approved once the caster has cast in the meantime', () => {
    const game = table({ sheet: { hp: 10 } });
    game.send(recover(5), { seat: ANA });
    game.send(spell(1), { seat: ANA, dice: [1] });
    expect(game.refusal(answer(game.prompts()[0], 'yes')).code).toBe('healing-locked');
  });

  it('needs no approval under selfService', () => {
    const game = table({ sheet: { hp: 10 }, houseRules: { selfService: ['recover'] } });
    game.send(recover(5), { seat: ANA });
    expect(game.sheet('Mira').hp).toBe(15);
  });
});
