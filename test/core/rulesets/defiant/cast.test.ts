import { describe, expect, it } from 'vitest';
import { defiant } from '../../../../src/core/rulesets/defiant/index.ts';
import { ana, bo, castBolt, gameWithMira } from './mira.ts';

/** Mira's wounds after casting Bolt, which must draw exactly these dice. */
function woundsAfter(sheet, dice, fields) {
  const game = gameWithMira(sheet);
  game.send(castBolt(fields), { ...ana, dice });
  return game.sheet('Mira').wounds;
}

const water = (tier) => ({ tier, paradigm: 'Water' });

describe('what a cast needs', () => {
  it('needs the spell to be one that this caster knows', () => {
    const game = gameWithMira();
    game.send({ type: 'add-caster', name: 'Oren', seat: 2, sheet: {} });
    expect(game.refusal(castBolt({ caster: 'Oren' }), ana).message).toContain('Bolt');
    const [{ id: spell }, { id: caster }] = [game.sheet('Mira').spells[0], game.caster('Oren')];
    expect(() => defiant.commands.cast.check(game.state, { caster, spell }, { seat: 2, role: 'player' })).toThrow(
      'Oren does not know that spell.',
    );
  });

  it.each([
    ['a voice', 'canSpeak', 'cannot-speak', 'Mira cannot speak, so cannot cast. Declare canSpeak once they can.'],
    ['a free hand', 'freeHand', 'no-free-hand', 'Mira needs a free hand to cast. Declare freeHand once they have one.'],
  ])('needs %s, even at tier 0', (_, field, code, message) => {
    const game = gameWithMira({ bolt: { tier: 0 } });
    game.send({ type: 'declare', caster: 'Mira', set: { [field]: false } }, ana);
    expect(game.refusal(castBolt(), ana)).toMatchObject({ kind: 'rules', code, message });
    game.send({ type: 'declare', caster: 'Mira', set: { [field]: true } }, ana);
    expect(game.send(castBolt(), ana).text).toContain('Mira casts Bolt');
  });

  it("is for the caster's player or a GM, and is the player's roll either way", () => {
    const game = gameWithMira();
    expect(game.refusal(castBolt(), bo).code).toBe('not-your-caster');
    const event = game.send(castBolt(), { dice: [1, 4] }).events.find(({ type }) => type === 'cast');
    const report = defiant.events.cast.roll(event);
    expect([report.seat, report.label, report.dice]).toEqual([
      2,
      'Bolt',
      [
        [6, 1],
        [6, 4],
      ],
    ]);
    const [{ outcome, of }] = report.outcomes();
    expect(of.outcomes.find((one) => one.outcome === outcome)).toEqual({
      outcome: '1',
      chance: { n: 4n, d: 9n },
    });
  });

  it('can be made by a caster whose sheet gives nothing but a spell', () => {
    const game = gameWithMira();
    game.send({ type: 'add-caster', name: 'Oren', sheet: { spells: [{ name: 'Mist', ...water(1) }] } });
    const { text } = game.send({ type: 'cast', caster: 'Oren', spell: 'Mist' }, { dice: [2] });
    expect(text).toBe('Oren casts Mist (tier 1). Rolls 2 (wounds on 1): no wounds.');
  });
});

describe('the casting roll', () => {
  it.each([1, 2, 3, 4, 5, 6])('rolls a d6 for each tier, at tier %i', (tier) => {
    const sides = [];
    gameWithMira({ magic: 6, bolt: { tier } }).send(castBolt(), { dice: (die) => sides.push(die) });
    expect(sides).toEqual(Array(tier).fill(6));
  });

  it('gives a Deep Spiritual Wound for each die at or under the tier', () => {
    const game = gameWithMira({ bolt: { tier: 3 }, wounds: 1 });
    expect(game.send(castBolt(), { ...ana, dice: [2, 3, 4] }).text).toBe(
      'Mira casts Bolt (tier 3). Rolls 2, 3, 4 (wounds on 1–3): 2 Deep Spiritual Wounds. Wounds 1 → 3.',
    );
  });

  it('rolls nothing for a tier 0 spell, even at Magic 0', () => {
    const { text } = gameWithMira({ magic: 0, bolt: { tier: 0 } }).send(castBolt({ tier: 0, potential: 0 }), ana);
    expect(text).toBe('Mira casts Bolt (tier 0). No dice to roll: no wounds.');
  });

  it('uses a higher tier, if one is declared, for the dice and for what wounds', () => {
    expect(woundsAfter({ bolt: { tier: 1 } }, [3, 3, 4], { tier: 3 })).toBe(2);
  });

  it("refuses a tier under the spell's own, or over 6", () => {
    const game = gameWithMira();
    expect(game.refusal(castBolt({ tier: 0 }), ana).message).toBe(
      'Bolt is a tier 2 spell; it cannot be cast at tier 0.',
    );
    expect(game.refusal(castBolt({ tier: 7 }), ana).kind).toBe('invalid');
  });

  it('always works, with no cap on wounds or on casts in a turn', () => {
    const game = gameWithMira();
    game.send({ type: 'start-scene', kind: 'encounter' });
    for (const _ of [1, 2, 3]) game.send(castBolt({ tier: 6 }), { ...ana, dice: Array(12).fill(6) });
    expect(game.sheet('Mira').wounds).toBe(36);
  });

  it('names its targets, casters or not, and leaves them as they were', () => {
    const game = gameWithMira();
    game.send({ type: 'add-caster', name: 'Oren', sheet: {} });
    const targets = ['oren', 'the gate', game.caster('Mira').id];
    expect(game.send(castBolt({ targets }), { ...ana, dice: [1, 5] }).text).toContain('at Oren, the gate and Mira.');
    expect(game.sheet('Oren').wounds).toBe(0);
  });
});

describe('a spell from another Paradigm', () => {
  it('rolls one more die, and takes 1 from each result', () => {
    expect(woundsAfter({ bolt: water(2) }, [2, 3, 4])).toBe(2);
  });

  it.each([
    [1, 1],
    [2, 0],
  ])('rolls one die at tier 0, where a %i gives %i wounds', (face, wounds) => {
    expect(woundsAfter({ bolt: water(0) }, [face])).toBe(wounds);
  });

  it('wounds on one face more under offParadigm: dice-and-threshold', () => {
    const houseRules = { offParadigm: 'dice-and-threshold' };
    expect(woundsAfter({ houseRules, bolt: water(2) }, [3, 4, 5])).toBe(2);
    expect(woundsAfter({ houseRules }, [2, 3])).toBe(1);
  });

  it('stays known when the Paradigm changes, and is then off-paradigm', () => {
    const game = gameWithMira();
    game.send({ type: 'adjust', caster: 'Mira', set: { paradigm: 'Water' } });
    expect(game.send(castBolt(), { ...ana, dice: [4, 5, 6] }).text).toContain('Bolt (tier 2, off-paradigm)');
  });
});

describe('a tier above Magic', () => {
  it('doubles the dice, and not what wounds', () => {
    expect(woundsAfter({ magic: 1 }, [1, 2, 3, 4])).toBe(2);
  });

  it('is judged before the off-paradigm step', () => {
    expect(woundsAfter({ magic: 2, bolt: water(2) }, [1, 6, 6])).toBe(1);
  });

  it('doubles the off-paradigm die too', () => {
    expect(woundsAfter({ magic: 1, bolt: water(2) }, [1, 2, 3, 4, 5, 6])).toBe(3);
  });

  it('is the tier declared', () => {
    expect(woundsAfter({ magic: 2 }, [1, 2, 3, 4, 5, 6], { tier: 3 })).toBe(3);
  });

  it("is the spell's own tier under doubleAbove: printed", () => {
    const houseRules = { doubleAbove: 'printed' };
    expect(woundsAfter({ houseRules, magic: 2 }, [2, 3, 4], { tier: 3 })).toBe(2);
    expect(woundsAfter({ houseRules, magic: 1 }, [1, 2, 3, 4, 5, 6], { tier: 3 })).toBe(3);
  });
});

describe('spending Potential', () => {
  it('takes away one die for each point, after doubling', () => {
    const game = gameWithMira({ magic: 2, focus: true, potential: 5 });
    expect(game.send(castBolt({ tier: 3, potential: 4 }), { ...ana, dice: [4, 6] }).text).toBe(
      'Mira casts Bolt (raised to tier 3, above Magic, spending 4 Potential). Rolls 4, 6 (wounds on 1–3): no wounds. Potential 5 → 1.',
    );
  });

  it('can take away every die', () => {
    expect(woundsAfter({ focus: true, potential: 2 }, [], { potential: 2 })).toBe(0);
  });

  it.each([
    [{ potential: 2 }, 1, 'no-focus', 'Mira needs a Focus to spend Potential. Declare focus once they have one.'],
    [{ focus: true, potential: 1 }, 2, 'not-enough-potential', 'Mira has 1 Potential, so cannot spend 2.'],
    [{ focus: true, potential: 5 }, 3, 'too-much-potential', 'Bolt rolls 2 dice; spend at most 2 Potential.'],
  ])('is refused with %j when %i is offered', (sheet, potential, code, message) => {
    expect(gameWithMira(sheet).refusal(castBolt({ potential }), ana)).toMatchObject({ kind: 'rules', code, message });
  });
});

describe('the replay of a cast', () => {
  it('gives each step of the rule', () => {
    const game = gameWithMira({ magic: 1, focus: true, potential: 3, bolt: water(1) });
    const { events } = game.send(castBolt({ tier: 2, potential: 3 }), { ...ana, dice: [1, 3, 4] });
    const steps = defiant.events.cast.explain(events.find(({ type }) => type === 'cast'));
    expect(steps.map((step) => step.map((part) => (part.caster ? 'Mira' : (part.strong ?? part))).join(''))).toEqual([
      'Bolt is cast at tier 2, raised from its own tier 1: 2 dice.',
      'It is from another Paradigm, which adds a die and takes 1 from each result.',
      "The tier is above the caster's Magic, which doubles the dice to 6.",
      'Spending 3 Potential through a Focus leaves 3 dice.',
      'Rolled: 1, 3, 4.',
      'Less 1 each: 0, 2, 3.',
      'Each result of 2 or less is a wound.',
      'Mira takes 2 Deep Spiritual Wounds.',
    ]);
  });
});
