const PARADIGMS = ['Fire', 'Water', 'constructor'];

const spell = (name, random) => ({ name, tier: random.int(0, 4), paradigm: random.pick(PARADIGMS) });
const newName = (random) => `Spell ${random.int(1, 60)}`;

function learn({ id, sheet }, random) {
  const fitting = { name: newName(random), tier: random.int(0, Math.min(6, sheet.magic)), paradigm: sheet.paradigm };
  return random.chance(0.25)
    ? { type: 'learn', caster: id, spell: spell(newName(random), random), grant: true }
    : { type: 'learn', caster: id, spell: { ...fitting, effects: 'Something stirs.' } };
}

function cast({ id, sheet }, random) {
  const known = random.pick(sheet.spells);
  return {
    type: 'cast',
    caster: id,
    spell: known.id,
    ...(random.chance(0.3) && { tier: random.int(known.tier, 6) }),
    ...(sheet.focus && { potential: random.int(0, Math.min(sheet.potential, known.tier + 1)) }),
    ...(random.chance(0.3) && { targets: ['a wolf', id] }),
  };
}

const MOVES = [
  cast,
  cast,
  cast,
  cast,
  learn,
  ({ id, sheet }, random) => ({
    type: 'rename-spell',
    caster: id,
    spell: random.pick(sheet.spells).id,
    name: newName(random),
  }),
  ({ id }) => ({ type: 'invoke', caster: id }),
  ({ id }) => ({ type: 'end-turn', caster: id }),
  ({ id }, random) => ({ type: 'recover', caster: id, wounds: random.int(1, 4) }),
  ({ id }, random) => ({ type: 'rest', ...(random.chance(0.5) && { casters: [id] }) }),
];

export const moves = {
  houseRules: (random) => ({
    offParadigm: random.pick(['dice', 'dice-and-threshold']),
    doubleAbove: random.pick(['declared', 'printed']),
    restHeals: random.int(0, 3),
    woundLimit: random.pick([null, 3, 10]),
  }),
  sheet: (random) => ({
    magic: random.int(0, 6),
    paradigm: random.pick(PARADIGMS),
    potentialPerTurn: random.int(0, 3),
    focus: random.chance(0.7),
    spells: ['First', 'Second'].map((name) => spell(name, random)),
  }),
  move: (_state, caster, random) => (caster.sheet.spells.length > 0 ? random.pick(MOVES) : learn)(caster, random),
  input: () => ({}),
  withinBounds: ({ magic, wounds, potential, potentialPerTurn, spells }) =>
    [magic, wounds, potential, potentialPerTurn].every((number) => Number.isSafeInteger(number) && number >= 0) &&
    spells.every(({ tier }) => tier >= 0 && tier <= 6) &&
    new Set(spells.map(({ name }) => name)).size === spells.length,
};
