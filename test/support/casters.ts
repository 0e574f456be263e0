import { newGame } from './service.ts';

/** In each ruleset: a caster who can pay for exactly one cast of her spell, and the pool that pays. */
const ONE_CAST = {
  spirit: (name) => ({
    sheet: { spirit: 7, spiritMax: 20, spells: [{ name, school: 'Fire', might: 4, range: 1, area: 0, duration: 0 }] },
    ready: [
      { type: 'start-scene', kind: 'encounter' },
      { type: 'bind', caster: 'Mira', spell: name, result: 2 },
    ],
    cast: { type: 'cast', caster: 'Mira', targets: [{ name: 'Ogre', abjuration: 2 }] },
    houseRules: { selfService: ['cast'], actionsPerRound: null, momentumPerRound: 0 },
    pool: 'spirit',
    cost: 5,
  }),
  totem: (name) => ({
    sheet: { hp: 10, totems: [{ name, kind: 'soul', power: 6, features: [{ name: 'Bite', nature: 'harmful' }] }] },
    ready: [],
    cast: { type: 'cast', caster: 'Mira', totem: name, feature: 'Bite', targets: ['Ogre'] },
    pool: 'hp',
    cost: 6,
  }),
  defiant: (name) => ({
    sheet: { magic: 3, focus: true, potential: 3, spells: [{ name, tier: 3, paradigm: 'Fire' }] },
    ready: [],
    cast: { type: 'cast', caster: 'Mira', spell: name, potential: 2, targets: ['Ogre'] },
    pool: 'potential',
    cost: 2,
  }),
};

export const RULESET_IDS = Object.keys(ONE_CAST);

/** A game in which Ana plays that caster, Mira. */
export async function gameWithCaster(service, ruleset, { spell = 'Bolt', sheet = {}, ...settings } = {}) {
  const kit = ONE_CAST[ruleset](spell);
  const game = await newGame(service, ruleset, {
    ...settings,
    houseRules: { ...kit.houseRules, ...settings.houseRules },
  });
  await game.gm.send({ type: 'add-caster', name: 'Mira', seat: 'Ana', sheet: { ...kit.sheet, ...sheet } });
  for (const command of kit.ready) await game.gm.send(command);
  return { ...game, ...kit };
}
