import { startGame } from '../../../support/table.ts';

/** A game in which Ana (seat 2) plays Mira, a Fire caster of Magic 3 who knows Bolt, and Bo (seat 3) plays nobody. */
export function gameWithMira({ houseRules = {}, bolt = {}, ...sheet } = {}) {
  const game = startGame('defiant', { houseRules, players: ['Ana', 'Bo'] });
  const spells = [{ name: 'Bolt', tier: 2, paradigm: 'Fire', ...bolt }];
  game.send({ type: 'add-caster', name: 'Mira', seat: 2, sheet: { magic: 3, paradigm: 'Fire', spells, ...sheet } });
  return game;
}

export const ana = { seat: 2 };
export const bo = { seat: 3 };

export const castBolt = (fields = {}) => ({ type: 'cast', caster: 'Mira', spell: 'Bolt', ...fields });

/** The GM's answer to the one open prompt. */
export const answer = (game, choice) => game.send({ type: 'answer', prompt: game.prompts()[0].id, choice });
