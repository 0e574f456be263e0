import { describe, expect, it } from 'vitest';
import {
  ANA,
  answer,
  BO,
  BOTCH,
  bound,
  cast,
  eventOf,
  FIREBOLT,
  finalMights,
  OGRE,
  SACRIFICE,
  SUCCESS,
  TRIUMPH,
} from './scenes.ts';

describe('evocation', () => {
  it.each([
    ['Hexer', 'Hexer', ANA],
    [OGRE, 'Ogre', 1],
  ])('rolls the School against the Abjuration of %o', (target, name, seat) => {
    expect(bound().send(cast([target]), { seat, dice: [4, 5] }).text).toBe(
      `Mira evokes Firebolt at ${name}: 4 + 5 + Fire 3 against Abjuration 2, a Triumph. Might 8. Spirit 12 → 7.`,
    );
  });

  it('turns the printed Might back on the caster on a Botch, who may abjure it and gets no refund', () => {
    const game = bound();
    const { text } = game.send(cast(['Hexer']), { dice: [1, 1] });
    expect(text).toContain('a Botch. It rebounds on Mira with Might 4. Spirit 12 → 7.');
    expect(game.prompts()).toMatchObject([{ kind: 'abjure', seat: ANA, caster: game.caster('Mira').id }]);
    expect(finalMights(game.send(answer(game, 'decline')))).toEqual([4]);
  });

  it.each([
    ['has its full Might on a Success', [3, 3], 4],
    ['has double Might on a Triumph', [4, 5], 8],
  ])('%s', (_, dice, might) => {
    const game = bound();
    expect(finalMights(game.send(cast([OGRE]), { dice }))).toEqual([might]);
    expect(game.prompts()).toEqual([]);
  });

  it('rolls a School that is not on the sheet at 0, whatever its name', () => {
    const game = bound({ mira: { spells: [{ ...FIREBOLT, school: 'constructor' }] } });
    expect(game.send(cast([OGRE]), { dice: [4, 5] }).text).toContain('constructor 0 against Abjuration 2, a Success.');
  });

  it('is refused when Spirit is short, naming the shortfall, and allowed with exactly enough', () => {
    expect(bound({ mira: { spirit: 3 } }).refusal(cast([OGRE])).message).toBe('Mira has 3 Spirit; Firebolt costs 5.');
    expect(bound({ mira: { spirit: 5 } }).send(cast([OGRE]), { dice: [3, 3] }).text).toContain('Spirit 5 → 0.');
  });

  it('costs the Might under the house rule spiritCost', () => {
    const game = bound({ houseRules: { spiritCost: 'might' } });
    expect(game.send(cast([OGRE]), { dice: [3, 3] }).text).toContain('Spirit 12 → 8.');
  });

  it('treats a Might and an Abjuration of 0 as 0', () => {
    const game = bound({ mira: { spells: [{ ...FIREBOLT, might: 0 }] } });
    const entry = game.send(cast([{ name: 'Door', abjuration: 0 }]), { dice: [3, 3] });
    expect(entry.text).toContain('against Abjuration 0, a Success. Might 0.');
    expect(finalMights(entry)).toEqual([0]);
  });

  it("shows a GM's result as entered, and takes none from a player", () => {
    const game = bound();
    expect(game.refusal(cast([OGRE], { result: TRIUMPH }), { seat: ANA }).kind).toBe('forbidden');
    expect(game.send(cast([OGRE], { result: TRIUMPH })).text).toBe(
      'Mira evokes Firebolt at Ogre: a Triumph, entered by the GM, not rolled. Might 8. Spirit 12 → 7.',
    );
  });

  it("credits the roll to the caster's seat when a GM sends it", () => {
    expect(eventOf(bound().send(cast([OGRE]), { dice: [3, 3] }), 'cast').seat).toBe(ANA);
  });

  it('keeps the events of a one-target cast small enough for one write unit', () => {
    const game = bound();
    game.send({ type: 'next-round' });
    const { events } = game.send(cast(['Hexer']), { seat: ANA, dice: [4, 5] });
    expect(JSON.stringify(events).length).toBeLessThan(600);
  });
});

describe('a Sacrifice in evocation', () => {
  function sacrificed(options = {}) {
    const game = bound(options);
    game.send(cast([OGRE]), { seat: ANA });
    game.send(answer(game, 'yes'), { dice: [2, 3] });
    return game;
  }

  it('asks the caster, who does nothing else until they choose', () => {
    const game = sacrificed();
    expect(game.prompts()).toMatchObject([{ seat: ANA, options: ['halve', 'pay-double', 'fail'] }]);
    expect(game.refusal(cast([OGRE])).code).toBe('choice-owed');
  });

  it.each([
    ['halve', [2], 7],
    ['pay-double', [4], 2],
    ['fail', [], 7],
  ])('on %s lands with Might %j and leaves %i Spirit', (choice, mights, spirit) => {
    const game = sacrificed();
    expect(finalMights(game.send(answer(game, choice), { seat: ANA }))).toEqual(mights);
    expect(game.sheet('Mira').spirit).toBe(spirit);
  });

  it.each([
    ['multiplies with a doubled binding', SACRIFICE, 0],
    ['leaves a free cast free', TRIUMPH, 20],
  ])('paying double %s', (_, result, spirit) => {
    const game = sacrificed({ result, mira: { spirit: 20 } });
    game.send(answer(game, 'pay-double'));
    expect(game.sheet('Mira').spirit).toBe(spirit);
  });

  it('does not offer a double cost that cannot be paid', () => {
    expect(sacrificed({ mira: { spirit: 9 } }).prompts()[0].options).toEqual(['halve', 'fail']);
  });

  it('refuses a double cost that can no longer be paid', () => {
    const game = sacrificed();
    game.send({ type: 'change', casters: ['Mira'], by: { spirit: -3 } });
    expect(game.refusal(answer(game, 'pay-double')).message).toBe(
      'Mira has 4 Spirit; paying double for Firebolt takes 5.',
    );
  });

  it('still lands after its spell is dropped and its target retired', () => {
    const game = bound({ mira: { spells: [{ ...FIREBOLT, duration: 2 }] } });
    game.send(cast(['Hexer'], { result: SACRIFICE }));
    game.send({ type: 'adjust', caster: 'Mira', set: { spells: [] } });
    game.send({ type: 'retire-caster', caster: 'Hexer' });
    expect(finalMights(game.send(answer(game, 'halve')))).toEqual([2]);
    expect(game.sheet('Mira').effects).toEqual([]);
  });
});

describe('an area', () => {
  it('takes one roll, against the highest Abjuration in it', () => {
    const game = bound({ spell: 'Fireball' });
    const entry = game.send(cast([OGRE, { name: 'Lich', abjuration: 5 }, OGRE]), { dice: [4, 5] });
    expect(entry.text).toContain('at Ogre, Lich and Ogre: 4 + 5 + Fire 3 against Abjuration 5, a Success. Might 3.');
    expect(finalMights(entry)).toEqual([3, 3, 3]);
  });

  it('lets each caster in it abjure alone', () => {
    const game = bound({ spell: 'Fireball' });
    game.send(cast(['Hexer', 'Mira'], { result: SUCCESS }));
    expect(game.prompts().map(({ seat }) => seat)).toEqual([BO, ANA]);
    expect(finalMights(game.send(answer(game, 'roll', { result: TRIUMPH })))).toEqual([0]);
    expect(finalMights(game.send(answer(game, 'roll', { result: BOTCH })))).toEqual([6]);
  });

  it('of 0 takes one target', () => {
    expect(bound().refusal(cast([OGRE, 'Hexer'])).message).toBe('Firebolt has no area, so it takes one target, not 2.');
  });

  it('holds no caster twice, and at most 50 targets', () => {
    const game = bound({ spell: 'Fireball' });
    expect(game.refusal(cast(['Hexer', 'hexer'])).message).toBe('targets: Hexer is listed twice');
    expect(game.refusal(cast(Array(51).fill(OGRE))).kind).toBe('invalid');
  });
});

it.each(['Hexer', ' hexer', 'c_4'])('a caster cannot be written in as %j with another Abjuration', (name) => {
  const { message } = bound().refusal(cast([{ name, abjuration: 0 }]), { seat: ANA });

  expect(message).toBe('targets: Hexer is a caster: name them as one, with no Abjuration');
});
