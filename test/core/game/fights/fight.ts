import { viewGame } from '../../../../src/narrate/views.ts';
import { startGame } from '../../../support/table.ts';

export const RULESETS = ['spirit', 'totem', 'defiant'];
export const [ana, bo] = [{ seat: 2 }, { seat: 3 }];
export const NEXT_ROUND = { type: 'next-round' };
export const SETTLE = { type: 'next-round', settle: true };

/** An encounter. Ana plays Mira (`c_3`), Bo plays Tam (`c_4`), and the foes are Ghoul 1 and Ghoul 2 (`f_6`, `f_6_2`). */
export function fight(ruleset, { houseRules, mira, start = startGame } = {}) {
  const game = start(ruleset, { houseRules });
  game.send({ type: 'add-caster', name: 'Mira', seat: 2, sheet: mira });
  game.send({ type: 'add-caster', name: 'Tam', seat: 3 });
  game.send({ type: 'start-scene', kind: 'encounter' });
  game.send({ type: 'add-foe', name: 'Ghoul', count: 2, defence: 2, hp: [5, 9] });
  return game;
}

export const harm = (targets, amount, more) => ({ type: 'harm', targets, amount, ...more });
export const heal = (targets, amount, more) => ({ type: 'heal', targets, amount, ...more });
export const undo = (entry, cascade) => ({ type: 'void', entry, cascade });
export const amend = (entry, command, cascade) => ({ type: 'amend', entry, command, cascade });

/** An answer to the newest prompt. */
export const answer = (game, choice, more) => ({
  type: 'answer',
  prompt: game.state.prompts.at(-1).id,
  choice,
  ...more,
});

/** As a stranger sees the game. */
export const shown = (game) => viewGame('', game.state);
export const damage = (game) => game.state.foes.map((foe) => foe.damage);
export const kinds = (game) => game.state.prompts.map(({ kind }) => kind);
export const types = ({ events }) => events.map(({ type }) => type);

/** The pool that harm takes from, which is 10 by default in every ruleset. */
export const life = (game, name = 'Mira') => game.sheet(name)[game.state.ruleset === 'spirit' ? 'body' : 'hp'];
