import { startGame } from '../../../support/table.ts';

export const bolt = { name: 'Bolt', kind: 'spell', nature: 'harmful', tradition: 'Storm' };
const mend = { name: 'Mend', kind: 'spell', nature: 'beneficial', tradition: 'Storm' };
const fog = { name: 'Fog', kind: 'spell', nature: 'other', tradition: 'Storm' };
/** Of no Tradition, so it needs a vote. */
export const flight = { name: 'Flight', kind: 'spell', nature: 'beneficial' };
export const wolf = {
  name: 'Wolf',
  kind: 'soul',
  power: 3,
  features: [
    { name: 'Bite', nature: 'harmful' },
    { name: 'Pelt', nature: 'beneficial' },
    { name: 'Howl', nature: 'other' },
  ],
};

export const [GM, ANA, BO] = [1, 2, 3];

/** Ana plays Mira, who has 20 HP, 6 Spell Dice and every totem above. Bo plays Tam, who has no totems. */
export function table({ sheet = {}, houseRules = {}, players = ['Ana', 'Bo'] } = {}) {
  const game = startGame('totem', { houseRules, players });
  const mira = { hpMax: 20, spellDice: 6, traditions: ['Storm'], facts: ['Flighty', 'Stubborn'], ...sheet };
  game.send({ type: 'add-caster', name: 'Mira', seat: ANA, sheet: mira });
  game.send({ type: 'add-caster', name: 'Tam', seat: players.length > 1 ? BO : GM, sheet: {} });
  for (const totem of [bolt, mend, fog, flight, wolf]) game.send({ type: 'give-totem', caster: 'Mira', totem });
  return game;
}

export const spell = (dice: number, totem = 'Bolt') => ({
  type: 'cast',
  caster: 'Mira',
  totem,
  dice,
  targets: ['Rat'],
});
export const soul = (feature = 'Bite') => ({ type: 'cast', caster: 'Mira', totem: 'Wolf', feature });
export const adjust = (set: object, caster = 'Mira') => ({ type: 'adjust', caster, set });
export const answer = (prompt: { id: string } | undefined, choice: string, more = {}) => ({
  type: 'answer',
  prompt: prompt?.id,
  choice,
  ...more,
});

/** The entry's one event of that type. */
export function eventOf({ events }: { events: readonly { type: string }[] }, type: string) {
  const found = events.filter((event) => event.type === type);
  if (found.length !== 1) throw new Error(`Expected one ${type} event, found ${found.length}`);
  return found[0] as unknown as Record<string, unknown>;
}
