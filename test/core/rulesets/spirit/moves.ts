const SOURCES = ['wizardry', 'psychometry', 'sorcery', 'religion'];
const SCHOOLS = ['Fire', 'Frost', 'constructor'];
const MEANS = { wizardry: 'transfer', psychometry: 'transfer', sorcery: 'sacrifice', religion: 'service' };

const spell = (random, name) => ({
  name,
  school: random.pick(SCHOOLS),
  might: random.int(0, 4),
  range: random.int(1, 2),
  area: random.int(0, 1),
  duration: random.pick([0, 0, 1, 2, 3]),
});

const entered = (random) => (random.chance(0.1) ? { result: random.int(0, 3) } : {});

function targets(state, area, random) {
  const one = () =>
    random.chance(0.7)
      ? random.pick([...state.casters, ...state.foes]).id
      : { name: 'Goblin', abjuration: random.int(0, 4) };
  return [...new Set(Array.from({ length: area > 0 ? random.int(1, 3) : 1 }, one))];
}

export const moves = {
  houseRules: (random, v) => ({
    bands: random.pick([
      [4, 7, 10],
      [2, 8, 9],
    ]),
    spiritCost: random.pick(['complexity', 'might']),
    momentumPerRound: random.int(0, 2),
    abjureAgainst: random.pick(['modified', 'printed']),
    ...(v >= 2 && { actionsPerRound: random.pick([1, 1, 2, null]) }),
  }),

  sheet: (random) => ({
    source: random.pick(SOURCES),
    sourceAbility: random.int(2, 7),
    schools: { Fire: random.int(0, 5), Frost: random.int(0, 5) },
    abjuration: random.int(0, 5),
    spirit: random.int(5, 25),
    spiritMax: random.int(25, 40),
    momentum: random.int(2, 8),
    body: random.int(0, 30),
    luck: random.int(0, 5),
    spells: [spell(random, 'First')],
  }),

  move(state, { id: caster, sheet }, random) {
    const inEncounter = state.scene.kind === 'encounter';
    if (state.v >= 2 && random.chance(0.05))
      return { type: 'foe-spell', name: 'Hex', might: random.int(1, 4), targets: [caster] };
    if (sheet.effects.length > 0 && random.chance(0.2)) {
      return { type: 'dismiss', caster, spell: random.pick(sheet.effects).spell };
    }
    if (sheet.spells.length === 0 || random.chance(inEncounter ? 0.05 : 0.3)) {
      return { type: 'research', caster, spell: spell(random, `Spell ${random.int(1, 50)}`) };
    }
    if (random.chance(sheet.source === 'wizardry' ? 0.02 : 0.2)) {
      return { type: 'recover', caster, by: MEANS[sheet.source] };
    }
    if (!inEncounter) {
      const length = random.pick(['night', 'four-hours']);
      return { type: 'rest', length, ...(random.chance(0.5) && { casters: [caster] }) };
    }
    const bound = sheet.spells.find(({ id }) => id === sheet.binding?.spell);
    if (!bound || random.chance(0.15)) {
      return { type: 'bind', caster, spell: random.pick(sheet.spells).id, ...entered(random) };
    }
    const meant = state.v >= 2 && random.chance(0.3) && { spell: random.pick(sheet.spells).id };
    return { type: 'cast', caster, ...meant, targets: targets(state, bound.area, random), ...entered(random) };
  },

  input(_state, prompt, choice, random) {
    if (prompt.kind === 'abjure' && choice === 'roll') return entered(random);
    return choice === 'transfer' ? { body: random.int(0, 3), luck: random.int(0, 1) } : {};
  },

  withinBounds(sheet) {
    const known = (id) => sheet.spells.some((each) => each.id === id);
    return (
      [sheet.spirit, sheet.momentum, sheet.body, sheet.luck].every((pool) => pool >= 0) &&
      sheet.spirit <= sheet.spiritMax &&
      (sheet.binding === null || (known(sheet.binding.spell) && !sheet.lockouts.includes(sheet.binding.spell))) &&
      sheet.lockouts.every(known) &&
      sheet.effects.every(({ spell, duration }) => known(spell) && (sheet.status === 'active' || duration === 3))
    );
  },
};
