import { startGame } from '../../../support/table.ts';

export const FIREBOLT = { name: 'Firebolt', school: 'Fire', might: 4, range: 1, area: 0, duration: 0 };
export const FIREBALL = { name: 'Fireball', school: 'Fire', might: 3, range: 1, area: 1, duration: 0 };
export const OGRE = { name: 'Ogre', abjuration: 2 };
export const NEXT_ROUND = { type: 'next-round' };
export const [ANA, BO] = [2, 3];
export const [BOTCH, SACRIFICE, SUCCESS, TRIUMPH] = [0, 1, 2, 3];

/** Downtime. Ana plays Mira, who knows both sample spells; Bo plays Hexer. */
export function downtime({ mira = {}, hexer = {}, houseRules = {} } = {}) {
  const game = startGame('spirit', { houseRules, players: ['Ana', 'Bo'] });
  const sheet = { sourceAbility: 3, schools: { Fire: 3 }, abjuration: 1, spirit: 12, spells: [FIREBOLT, FIREBALL] };
  game.send({ type: 'add-caster', name: 'Mira', seat: ANA, sheet: { ...sheet, ...mira } });
  game.send({
    type: 'add-caster',
    name: 'Hexer',
    seat: BO,
    sheet: { source: 'sorcery', abjuration: 2, spells: [FIREBOLT], ...hexer },
  });
  return game;
}

export function encounter(options = {}) {
  const game = downtime(options);
  game.send({ type: 'start-scene', kind: 'encounter' });
  return game;
}

/** An encounter in which Mira has bound a spell. */
export function bound({ spell = 'Firebolt', result = SUCCESS, ...options } = {}) {
  const game = encounter(options);
  game.send(bind(spell, { result }));
  return game;
}

/** The same a round later, when she may bind again. */
export function boundEarlier(options = {}) {
  const game = bound(options);
  game.send(NEXT_ROUND);
  return game;
}

/** Mira's spell has reached Hexer, who is yet to answer. */
export function incoming({ evoked = SUCCESS, ...options } = {}) {
  const game = bound(options);
  game.send(cast(['Hexer'], { result: evoked }));
  return game;
}

export const bind = (spell, more = {}) => ({ type: 'bind', caster: 'Mira', spell, ...more });
export const cast = (targets, more = {}) => ({ type: 'cast', caster: 'Mira', targets, ...more });
export const adjust = (caster, set) => ({ type: 'adjust', caster, set });

/** An answer to the oldest open prompt. */
export const answer = (game, choice, more = {}) => ({ type: 'answer', prompt: game.prompts()[0].id, choice, ...more });

export const eventOf = ({ events }, type) => events.find((event) => event.type === type);
export const finalMights = ({ events }) => events.filter(({ type }) => type === 'struck').map(({ might }) => might);
