import { describe, expect, it } from 'vitest';
import { ANA, adjust, eventOf, soul, table } from './setup.ts';

describe('what a soul needs', () => {
  it('needs its totem held and a hand free', () => {
    expect(table({ sheet: { freeHand: false } }).refusal(soul()).code).toBe('no-free-hand');
    const game = table();
    game.send({ type: 'move-totem', caster: 'Mira', totem: 'Wolf', held: false });
    expect(game.refusal(soul()).code).toBe('totem-not-held');
  });

  it("needs no Fact or Tradition, and can be in someone else's hand", () => {
    const game = table();
    game.send({ ...soul(), caster: 'Tam' }, { dice: [3] });
    expect([game.sheet('Tam').hp, game.sheet('Mira').hp]).toEqual([7, 20]);
  });

  it('needs a ready Spell Die, which it does not spend', () => {
    const game = table({ sheet: { spellDice: 1 } });
    game.send(soul(), { dice: [5] });
    expect(game.sheet('Mira').exhausted).toBe(0);
    game.send(adjust({ exhausted: 1 }));
    expect(game.refusal(soul()).code).toBe('not-enough-dice');
  });

  it('needs no die when soulsNeedDie is off', () => {
    const game = table({ sheet: { spellDice: 0 }, houseRules: { soulsNeedDie: false } });
    expect(eventOf(game.send(soul(), { dice: [2] }), 'soul-cast').result).toBe('works');
  });

  it('needs enough HP to survive the sacrifice', () => {
    expect(table({ sheet: { hp: 3 } }).refusal(soul())).toMatchObject({
      code: 'not-enough-hp',
      message: 'Mira has 3 HP, and would not survive a sacrifice of 3 to Wolf.',
    });
    const game = table({ sheet: { hp: 4 } });
    game.send(soul(), { dice: [2] });
    expect(game.sheet('Mira').hp).toBe(1);
  });

  it('needs one of its own Features, in any letter case, and takes no dice', () => {
    const game = table();
    const message = "feature: must be one of Wolf's Features: Bite, Pelt, Howl";
    expect(game.refusal(soul('Fly')).message).toBe(message);
    expect(game.refusal({ type: 'cast', caster: 'Mira', totem: 'Wolf' }).message).toBe(message);
    expect(game.refusal({ ...soul(), dice: 1 }).message).toBe('dice: Wolf is a soul, so give a feature and no dice');
    expect(eventOf(game.send(soul(' PELT'), { dice: [2] }), 'soul-cast').feature).toBe('Pelt');
  });
});

describe('casting a soul', () => {
  it('costs Damage equal to its Power, which Armor does not stop', () => {
    const game = table({ sheet: { armor: 2 } });
    const { text } = game.send({ ...soul(), targets: ['Tam'] }, { seat: ANA, dice: [4] });
    expect(text).toContain('Mira sacrifices 3 HP to Wolf, invokes Bite at Tam and rolls 4: it works.');
    expect(text).toContain('HP 20 → 17');
  });

  it.each([
    [2, 19],
    [5, 20],
  ])('takes %i Armor off the sacrifice under armorStopsSacrifice, but never heals', (armor, hp) => {
    const game = table({ sheet: { armor }, houseRules: { armorStopsSacrifice: true } });
    game.send(soul(), { dice: [4] });
    expect(game.sheet('Mira').hp).toBe(hp);
  });

  it('costs nothing at Power 0', () => {
    const game = table({ sheet: { hp: 1 } });
    const totem = { name: 'Gnat', kind: 'soul', power: 0, features: [{ name: 'Bite', nature: 'other' }] };
    game.send({ type: 'give-totem', caster: 'Mira', totem });
    game.send({ ...soul(), totem: 'Gnat' }, { dice: [6, 4] });
    expect(game.sheet('Mira').hp).toBe(1);
  });

  it('fails on a 1, with the sacrifice made and healing locked', () => {
    const game = table();
    expect(eventOf(game.send(soul(), { dice: [1] }), 'soul-cast').result).toBe('fails');
    expect(game.sheet('Mira')).toMatchObject({ hp: 17, healingLocked: true });
  });

  it.each([2, 3, 4, 5])('works on a %i, and asks for nothing more', (face) => {
    const game = table();
    expect(eventOf(game.send(soul(), { dice: [face] }), 'soul-cast').result).toBe('works');
    expect(game.prompts()).toEqual([]);
  });

  it('works on a 6, and brings a mishap', () => {
    const game = table();
    expect(eventOf(game.send(soul(), { dice: [6, 1] }), 'soul-cast').result).toBe('works-with-mishap');
    expect(game.sheet('Mira').shunned).toBe(true);
  });
});
