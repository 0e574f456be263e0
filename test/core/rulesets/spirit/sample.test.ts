import { expect, it } from 'vitest';
import { spirit } from '../../../../src/core/rulesets/spirit/index.ts';
import { startGame } from '../../../support/table.ts';

const { players, houseRules, steps, answers } = spirit.sample;

it.each([1, 2, 3, 4, 5, 6])('accepts every step of the sample when all dice show %i', (face) => {
  const game = startGame('spirit', { houseRules, players: [...players] });
  const dice = () => face;
  const events = [];
  for (const { by, command } of steps) {
    events.push(...game.send(command, { seat: players.indexOf(by) + 2, dice }).events);
    while (game.prompts().length > 0) {
      const [{ id, kind, options }] = game.prompts();
      const fields = kind === 'approve' ? { choice: 'yes' } : (answers[kind] ?? { choice: options[0] });
      events.push(...game.send({ type: 'answer', prompt: id, ...fields }, { dice }).events);
    }
  }
  const spellsCast = events.filter(({ type }) => type === 'cast').map(({ spell }) => spell);
  expect(spellsCast).toEqual(['Firebolt', 'Fireball', 'Firebolt']);
  expect(events.filter(({ activity }) => activity === 'abjuration')).toHaveLength(3);
  expect(events.filter(({ type }) => type === 'recovered')).toHaveLength(4);
});
