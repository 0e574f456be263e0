import { describe, expect, it } from 'vitest';
import { ANA, adjust, answer, BO, eventOf, spell, table } from './setup.ts';

const unaimed = (dice: number) => ({ type: 'cast', caster: 'Mira', totem: 'Bolt', dice });

describe('what a spell needs', () => {
  it('needs a Spell Die that is not exhausted', () => {
    const game = table({ sheet: { spellDice: 1, exhausted: 1 } });
    expect(game.refusal(spell(1))).toMatchObject({
      kind: 'rules',
      code: 'not-enough-dice',
      message: 'Mira has 0 Spell Dice ready; this cast needs 1.',
    });
  });

  it('gives one die for the clothes, even to someone who has none of their own', () => {
    expect(table({ sheet: { spellDice: 0 } }).refusal(spell(1)).code).toBe('not-enough-dice');
    const game = table({ sheet: { spellDice: 0, clothes: true } });
    expect(game.refusal(spell(2)).message).toBe('Mira has 1 Spell Die ready; this cast needs 2.');
    expect(game.send(spell(1), { dice: [2] }).text).toContain('casts Bolt');
  });

  it('needs a totem', () => {
    const game = table();
    game.send(adjust({ totems: [] }));
    expect(game.refusal(spell(1)).message).toContain('Bolt');
  });

  it('needs the totem to be held', () => {
    const game = table();
    game.send({ type: 'move-totem', caster: 'Mira', totem: 'Bolt', held: false });
    expect(game.refusal(spell(1))).toMatchObject({ code: 'totem-not-held' });
  });

  it("can borrow a totem in someone else's hand, until they stow it", () => {
    const game = table();
    game.send({ type: 'move-totem', caster: 'Mira', totem: 'Bolt', owner: 'Tam' });
    const { seq } = game.send(spell(1), { seat: ANA });
    game.send({ type: 'answer', prompt: `p_${seq}`, choice: 'yes' }, { seat: BO, dice: [4] });
    expect([game.sheet('Mira').exhausted, game.sheet('Tam').exhausted]).toEqual([1, 0]);
    game.send({ type: 'move-totem', caster: 'Tam', totem: 'Bolt', held: false }, { seat: BO });
    expect(game.refusal(spell(1), { seat: ANA }).code).toBe('totem-not-held');
  });

  it('needs a free hand', () => {
    const game = table();
    game.send({ type: 'declare', caster: 'Mira', set: { freeHand: false } }, { seat: ANA });
    expect(game.refusal(spell(1)).code).toBe('no-free-hand');
  });

  it('needs some HP', () => {
    expect(table({ sheet: { hp: 0 } }).refusal(spell(1)).message).toBe('Mira is at 0 HP, and cannot cast.');
    expect(table({ sheet: { hp: 1 } }).send(spell(1), { dice: [1] }).text).toContain('casts Bolt');
  });

  it('is cast with dice and never with a Feature', () => {
    const game = table();
    expect(game.refusal({ type: 'cast', caster: 'Mira', totem: 'Bolt' })).toMatchObject({
      kind: 'invalid',
      message: 'dice: Bolt is a spell, so say how many Spell Dice to invest',
    });
    expect(game.refusal({ ...spell(1), feature: 'Bite' }).message).toBe(
      'feature: Bolt is a spell, so give dice and no feature',
    );
  });

  it.each([0, 21, 1.5])('refuses %s dice', (dice) => {
    expect(table({ sheet: { spellDice: 20, clothes: true } }).refusal(spell(dice)).kind).toBe('invalid');
  });

  it("is not another player's to cast", () => {
    expect(table().refusal(spell(1), { seat: BO }).kind).toBe('forbidden');
  });
});

describe('casting a spell', () => {
  it('rolls as many dice as the caster invests, and takes no game time', () => {
    const game = table();
    game.send({ type: 'start-scene', kind: 'encounter' });
    const cast = game.send(spell(3), { seat: ANA, dice: [1, 2, 3] });
    expect(cast.text).toContain('Mira casts Bolt at Rat with 3 Spell Dice (1, 2, 3): sum 6, no mishap.');
    game.send(spell(1), { seat: ANA, dice: [1] });
    expect(game.state.scene).toEqual({ kind: 'encounter', round: 1 });
  });

  it('fills in [Dice] and [Sum], whatever their letter case', () => {
    const game = table();
    const effect = '[Dice] foes take [SUM], [dice] times; [sum] $& [ſum]';
    game.send({
      type: 'give-totem',
      caster: 'Mira',
      totem: { name: 'Hail', kind: 'spell', nature: 'harmful', tradition: 'storm', effect },
    });
    const cast = game.send(spell(2, 'Hail'), { dice: [2, 5] });
    expect(eventOf(cast, 'cast').effect).toBe('2 foes take 7, 2 times; 7 $& [ſum]');
  });

  it.each([
    [1, 0],
    [2, 0],
    [3, 0],
    [4, 1],
    [5, 1],
  ])('a die showing %i exhausts %i', (face, exhausted) => {
    const game = table();
    game.send(spell(1), { dice: [face] });
    expect(game.sheet('Mira').exhausted).toBe(exhausted);
  });

  it('exhausts each die showing 4 to 6, on top of those already exhausted', () => {
    const game = table({ sheet: { exhausted: 1 } });
    game.send(spell(4), { dice: [3, 4, 5, 6] });
    expect(game.sheet('Mira').exhausted).toBe(4);
    expect(game.refusal(spell(3)).message).toBe('Mira has 2 Spell Dice ready; this cast needs 3.');
  });

  it.each([
    ['a lone 6 is a mishap', [6], 1, 1],
    ['a 6 among other dice is not', [6, 1], 0, 0],
    ['a pair is a mishap', [2, 2], 1, 1],
    ['a triple is one mishap', [2, 2, 2], 1, 1],
    ['two pairs are two mishaps', [2, 3, 3, 2], 2, 2],
    ['four of a kind is two mishaps, or one per face', [2, 2, 2, 2], 2, 1],
  ])('%s', (_, faces, disjoint, perFace) => {
    for (const [pairs, mishaps] of Object.entries({ disjoint, 'per-face': perFace })) {
      const cast = table({ houseRules: { pairs } }).send(spell(faces.length), {
        dice: [...faces, ...Array(mishaps).fill(2)],
      });
      expect(eventOf(cast, 'cast').mishaps).toBe(mishaps);
    }
  });

  it("credits the dice to the caster's seat when the GM sends the cast", () => {
    expect(eventOf(table().send(spell(1), { dice: [1] }), 'cast').seat).toBe(ANA);
  });

  it('knows casters among the targets, once each, and keeps other names as they are', () => {
    const game = table();
    const tam = game.caster('Tam').id;
    const cast = game.send({ ...spell(1), targets: [' tam ', tam, 'Rat', 'Rat'] }, { dice: [1] });
    expect(eventOf(cast, 'cast').targets).toEqual([{ caster: tam }, { name: 'Rat' }, { name: 'Rat' }]);
  });
});

describe('choosing targets after the roll', () => {
  it('exhausts the dice at once, and rolls the mishaps only on the answer', () => {
    const game = table();
    game.send(unaimed(2), { seat: ANA, dice: [4, 4] });
    expect(game.sheet('Mira')).toMatchObject({ exhausted: 2, hp: 20, healingLocked: true });
    expect(game.prompts()).toMatchObject([{ kind: 'targets', seat: ANA, options: ['none', 'choose'] }]);

    const aimed = game.send(answer(game.prompts()[0], 'choose', { targets: ['Tam', 'Rat'] }), { seat: ANA, dice: [4] });
    expect(aimed.text).toContain('Mira aims Bolt at Tam and Rat. Mishap 4: 8 Damage, ignoring Armor.');
    expect(game.sheet('Mira').hp).toBe(12);
  });

  it('still rolls the mishaps on the default', () => {
    const game = table();
    game.send(unaimed(2), { dice: [1, 1] });
    game.send({ type: 'next-round', settle: true }, { dice: [1] });
    expect(game.sheet('Mira').shunned).toBe(true);
  });

  it('keeps the caster from casting or resting until it is answered', () => {
    const game = table();
    game.send(unaimed(1), { dice: [1] });
    expect(game.refusal(spell(1)).code).toBe('choice-owed');
    expect(game.refusal({ type: 'rest', length: 'day' }).code).toBe('choice-owed');
  });

  it('counts the mishaps under the house rule in force at the cast', () => {
    const game = table();
    game.send(unaimed(4), { dice: [1, 1, 1, 1] });
    game.send({ type: 'set-house-rules', houseRules: { pairs: 'per-face' } });
    game.send(answer(game.prompts()[0], 'none'), { dice: [4, 4] });
    expect(game.sheet('Mira').hp).toBe(12);
  });

  it('still rolls the mishaps if the totem has been dropped', () => {
    const game = table();
    game.send(unaimed(1), { dice: [6] });
    game.send(adjust({ totems: [] }));
    game.send(answer(game.prompts()[0], 'none'), { dice: [4] });
    expect(game.sheet('Mira').hp).toBe(14);
  });

  it('refuses to choose without naming a target', () => {
    const game = table();
    game.send(unaimed(1), { dice: [1] });
    expect(game.refusal(answer(game.prompts()[0], 'choose')).kind).toBe('invalid');
  });

  it('asks nothing of a cast with an empty list of targets, or with a standing order', () => {
    const game = table();
    game.send({ ...unaimed(1), targets: [] }, { dice: [6, 4] });
    game.send({ type: 'standing-order', caster: 'Mira', kind: 'targets', choice: 'none' });
    game.send(unaimed(1), { dice: [6, 4] });
    expect(game.prompts()).toEqual([]);
    expect(game.sheet('Mira').hp).toBe(8);
  });
});
