import type { Caster, Fields, Prompt, Table } from '../../../../src/core/rules/table.ts';
import type { Sheet } from '../../../../src/core/rulesets/totem/sheet.ts';

interface Random {
  int(min: number, max: number): number;
  pick<T>(items: readonly T[]): T;
  chance(p: number): boolean;
}

const FACTS = ['Flighty', 'Stubborn', 'Counts everything'];
const NATURES = ['harmful', 'beneficial', 'other'];

const spirit = (name: string, random: Random): Fields =>
  random.chance(0.3)
    ? { name, kind: 'soul', power: random.int(0, 5), features: NATURES.map((nature) => ({ name: nature, nature })) }
    : {
        name,
        kind: 'spell',
        nature: random.pick(NATURES),
        ...(random.chance(0.6) && { tradition: 'Storm' }),
        ...(random.chance(0.5) && { effect: '[Dice] targets, [Sum] Damage' }),
      };

const targets = (state: Table, random: Random) => [
  random.pick(['Rat', ...[...state.casters, ...state.foes].map(({ name }) => name)]),
];

const diceOf = (sheet: Sheet) => sheet.spellDice + Number(sheet.clothes);

export const moves = {
  houseRules: (random: Random): Fields => ({
    pairs: random.pick(['disjoint', 'per-face']),
    diceReturn: random.pick(['night', 'day']),
    soulsNeedDie: random.chance(0.7),
    armorStopsSacrifice: random.chance(0.3),
    ...(random.chance(0.2) && { voters: [1] }),
    ...(random.chance(0.5) && { mutations: ['Gills', 'Antlers', 'A tail'] }),
  }),

  sheet: (random: Random): Fields => ({
    hpMax: random.int(8, 60),
    armor: random.int(0, 3),
    spellDice: random.int(1, 8),
    clothes: random.chance(0.5),
    facts: FACTS,
    traditions: random.chance(0.8) ? ['Storm'] : [],
    totems: [spirit(`Heirloom ${random.int(1, 9)}`, random)],
  }),

  move(state: Table, { id: caster, sheet: fields }: Caster, random: Random): Fields {
    const sheet = fields as Sheet;
    const ready = diceOf(sheet) - sheet.exhausted;
    if (sheet.totems.length === 0 || random.chance(0.1)) {
      return { type: 'give-totem', caster, totem: spirit(`Totem ${random.int(1, 999)}`, random) };
    }
    if (!sheet.healingLocked && sheet.hp < sheet.hpMax) return { type: 'recover', caster, hp: random.int(1, 30) };
    if (sheet.shunned || sheet.hp === 0 || ready === 0 || random.chance(0.1)) {
      return { type: 'rest', casters: [caster], length: random.pick(['night', 'day', 'day']) };
    }
    const others = state.casters.flatMap((other) => (other.sheet as Sheet).totems).filter(({ held }) => held);
    const chosen = (random.chance(0.25) && random.pick(others)) || random.pick(sheet.totems);
    const about = { caster, totem: chosen.id };
    if (!chosen.held) return { type: 'move-totem', ...about, held: true };
    if (random.chance(0.1)) {
      return { type: 'move-totem', ...about, owner: random.pick(state.casters).id, held: random.chance(0.5) };
    }
    const cast = { type: 'cast', ...about, ...(random.chance(0.5) && { targets: targets(state, random) }) };
    if (chosen.kind === 'soul') return { ...cast, feature: random.pick(chosen.features).name };
    const fits =
      sheet.traditions.some((tradition) => tradition === chosen.tradition) ||
      sheet.approvedFacts.some(({ totem }) => totem === chosen.id);
    return fits
      ? { ...cast, dice: random.int(1, Math.min(20, ready)) }
      : { type: 'propose-fact', ...about, fact: random.pick(FACTS) };
  },

  input(state: Table, prompt: Prompt, choice: string, random: Random): Fields {
    if (choice === 'choose') return { targets: targets(state, random) };
    if (choice !== 'describe') return {};
    const stops = state.v >= 2 && prompt.data.subject === 'condition' && random.chance(0.3);
    return { text: random.pick(['Blinded', 'Scales', 'The ogre']), ...(stops && { stopsCasting: true }) };
  },

  withinBounds(fields: Fields): boolean {
    const sheet = fields as Sheet;
    return (
      sheet.hp >= 0 &&
      sheet.hp <= sheet.hpMax &&
      sheet.exhausted >= 0 &&
      sheet.exhausted <= diceOf(sheet) &&
      sheet.conditions.every(({ rounds }) => rounds >= 1 && rounds <= 6) &&
      sheet.votes.every(({ yes, no }) => new Set([...yes, ...no]).size === yes.length + no.length)
    );
  },
};
