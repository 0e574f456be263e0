import { FIFTH_EDITION } from '../../../../src/input/rulebook/bundled/fifth-edition.ts';

/** Random play under the bundled fifth edition. */

const SPELLS = ['Fire Bolt', 'Magic Missile', 'Cure Wounds', 'Bless', 'Scorching Ray', 'Burning Hands', 'Alarm'];

/** The same book with one field more, one fewer and a lower bound. */
const HOUSE_BOOK = FIFTH_EDITION.replace('  resting: {', '  luck: {counter: 3}\n  resting: {')
  .replace('level: {number: 1, min: 1, max: 20}', 'level: {number: 1, min: 1, max: 4}')
  .replace('  ritual: {flag: false}\n', '  ritual: {flag: false}\n  school: {text: ""}\n');

const does = ({ id }, action, inputs, targets) => ({ type: 'do', caster: id, action, with: inputs, targets });
const anySpell = ({ sheet }, random) => random.pick(sheet.spells).id;

function cast(caster, random, state) {
  const inputs = { ...(random.chance(0.3) && { slot: random.int(1, 3) }), ...(random.chance(0.2) && { free: true }) };
  const target = random.pick([...state.casters, ...state.foes]);
  return does(caster, 'cast', { spell: anySpell(caster, random), ...inputs }, ['a wolf', target.id]);
}

const add = ({ id }, random) => ({ type: 'add-spells', caster: id, spells: [random.pick(SPELLS)] });

const MOVES = [
  ...Array(8).fill(cast),
  add,
  (caster, random) => ({ type: 'drop-spells', caster: caster.id, spells: [anySpell(caster, random)] }),
  (caster, random) => does(caster, 'concentrate', { taken: random.int(1, 30) }),
  (caster, random) => does(caster, 'prepare', { spell: anySpell(caster, random), prepared: random.chance(0.7) }),
  (caster, random) => does(caster, 'rest', { length: random.pick(['short', 'long']) }),
  (caster) => does(caster, 'spendHitDie'),
  (_, random) => ({ type: 'set-rulebook', rulebook: random.pick(['5e', HOUSE_BOOK]) }),
];

export const moves = {
  houseRules: () => ({}),
  sheet: (random) => ({
    class: random.pick(['wizard', 'cleric', 'sorcerer', 'warlock']),
    level: random.int(2, 4),
    ability: random.int(8, 18),
    spells: SPELLS.slice(random.int(0, 3), 5),
  }),
  move: (state, caster, random) => (caster.sheet.spells.length > 0 ? random.pick(MOVES) : add)(caster, random, state),
  input: () => ({}),
  withinBounds: ({ hp, hpMax, level, hitDice, slots1, slots9 }) =>
    hp >= 0 && hp <= hpMax && hitDice >= 0 && hitDice <= level && slots1 >= 0 && slots1 <= 4 && slots9 === 0,
};
