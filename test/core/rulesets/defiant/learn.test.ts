import { describe, expect, it } from 'vitest';
import { ana, answer, bo, castBolt, gameWithMira } from './mira.ts';

const learn = (spell, fields) => ({
  type: 'learn',
  caster: 'Mira',
  spell: { name: 'Flare', tier: 3, paradigm: 'Fire', ...spell },
  ...fields,
});
const rename = (spell, name) => ({ type: 'rename-spell', caster: 'Mira', spell, name });
const known = (game) => game.sheet('Mira').spells.map(({ name }) => name);

describe('learning a spell', () => {
  it("waits for the GM's yes", () => {
    const game = gameWithMira();
    game.send(learn(), ana);
    expect(known(game)).toEqual(['Bolt']);
    expect(answer(game, 'yes').text).toContain('Mira learns Flare (tier 3, Fire).');
    expect(known(game)).toEqual(['Bolt', 'Flare']);
  });

  it("is only for spells of the caster's current Paradigm", () => {
    const game = gameWithMira();
    expect(game.refusal(learn({ paradigm: 'Water' }), ana)).toMatchObject({
      code: 'wrong-paradigm',
      message: 'Mira can only learn Fire spells; Flare is Water.',
    });
    game.send({ type: 'adjust', caster: 'Mira', set: { paradigm: 'Water' } });
    expect(game.refusal(learn()).code).toBe('wrong-paradigm');
  });

  it('needs Magic of at least its tier, even from a GM', () => {
    expect(gameWithMira().refusal(learn({ tier: 4 }))).toMatchObject({
      code: 'magic-too-low',
      message: 'Mira has 3 Magic; learning Flare needs 4.',
    });
  });

  it('takes tiers from 0 to 6 only', () => {
    const game = gameWithMira({ magic: 9 });
    for (const tier of [0, 6]) game.send(learn({ name: `Tier ${tier}`, tier }));
    expect(game.sheet('Mira').spells.map(({ tier }) => tier)).toEqual([2, 0, 6]);
    expect([-1, 7].map((tier) => game.refusal(learn({ tier })).kind)).toEqual(['invalid', 'invalid']);
  });

  it('records its description, effects and higher tier effects in the entry, and not on the sheet', () => {
    const game = gameWithMira();
    const prose = { description: 'A white star.', effects: 'Blinds one foe.', higherTierEffects: 'Blinds two.' };
    const learned = game.send(learn(prose)).events.find(({ type }) => type === 'learned');
    expect(learned).toMatchObject(prose);
    expect(game.sheet('Mira').spells[1]).toEqual({ id: learned.spell, name: 'Flare', tier: 3, paradigm: 'Fire' });
  });

  it('can be granted by a GM whatever its Paradigm and tier, shown as an override', () => {
    const game = gameWithMira();
    const { text } = game.send(learn({ tier: 6, paradigm: 'Water' }, { grant: true }));
    expect(text).toBe('GM override: Mira is granted Flare (tier 6, Water).');
    expect(known(game)).toEqual(['Bolt', 'Flare']);
  });

  it('cannot be granted by a player, even where learning is self-service', () => {
    const game = gameWithMira({ houseRules: { selfService: ['learn'] } });
    expect(game.refusal(learn({}, { grant: true }), ana)).toMatchObject({ kind: 'forbidden', code: 'gm-only' });
  });

  it('matches names and Paradigms however they are typed', () => {
    const game = gameWithMira();
    game.send(learn({ name: "Tasha's Bolt", tier: 0, paradigm: ' FIRE ' }));
    expect(game.send(castBolt({ spell: 'tasha’s  bolt' }), ana).text).toContain("casts Tasha's Bolt (tier 0)");
    expect(game.refusal(learn({ name: 'BOLT' })).message).toBe('Mira already knows a spell named Bolt.');
  });

  it('is refused once the game holds 2,000 spells', () => {
    const spells = Array.from({ length: 2000 }, (_, index) => ({ name: `Spell ${index}`, tier: 0, paradigm: 'Fire' }));
    expect(gameWithMira({ spells }).refusal(learn()).code).toBe('limit-reached');
  });
});

describe('renaming a spell', () => {
  it('needs no approval, and changes nothing but the name', () => {
    const game = gameWithMira();
    const [before] = game.sheet('Mira').spells;
    expect(game.send(rename('bolt', 'Ember Kiss'), ana).text).toBe('Mira renames Bolt to Ember Kiss.');
    expect(game.sheet('Mira').spells).toEqual([{ ...before, name: 'Ember Kiss' }]);
  });

  it('can change the letter case alone', () => {
    const game = gameWithMira();
    game.send(rename('Bolt', 'BOLT'), ana);
    expect(known(game)).toEqual(['BOLT']);
  });

  it("is refused for the name of another known spell, or for another seat's caster", () => {
    const game = gameWithMira();
    game.send(learn());
    expect(game.refusal(rename('Bolt', 'flare'), ana).code).toBe('name-taken');
    expect(game.refusal(rename('Bolt', 'Fizzle'), bo).code).toBe('not-your-caster');
  });
});

describe('spells set by hand', () => {
  it('take a Paradigm as one, however it is typed within the sheet', () => {
    const game = gameWithMira({ paradigm: 'Deep Sea', bolt: { tier: 0, paradigm: 'deep sea' } });
    expect(game.send(castBolt(), ana).text).toContain('Bolt (tier 0).');
  });

  it('cannot share a name', () => {
    const spells = ['Mist', 'MIST'].map((name) => ({ name, tier: 1, paradigm: 'Water' }));
    expect(gameWithMira().refusal({ type: 'adjust', caster: 'Mira', set: { spells } }).message).toContain(
      'Mira cannot have two spells with the name Mist',
    );
  });

  it('can be dropped', () => {
    const { text } = gameWithMira().send({ type: 'adjust', caster: 'Mira', set: { spells: [] } });
    expect(text).toContain('Mira no longer knows Bolt.');
  });
});
