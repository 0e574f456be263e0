import { expect, it } from 'vitest';
import { spirit } from '../../../../src/core/rulesets/spirit/index.ts';
import { startGame } from '../../../support/table.ts';

const { players, houseRules, steps, answers } = spirit.sample;

it.each([1, 2, 3, 4, 5, 6])('accepts every step of the sample when all dice show %i', (face) => {
  const game = startGame('spirit', { houseRules, players: [...players] });
  const dice = () => face;
  const events = [];
  for (const { by, command, meant } of steps) {
    events.push(...game.send({ ...command, ...meant }, { seat: players.indexOf(by) + 2, dice }).events);
    while (game.prompts().length > 0) {
      const [{ id, kind, options }] = game.prompts();
      const fields = kind === 'approve' ? { choice: 'yes' } : (answers[kind] ?? { choice: options[0] });
      events.push(...game.send({ type: 'answer', prompt: id, ...fields }, { dice }).events);
    }
  }
  const spellsCast = events.filter(({ type }) => type === 'cast').map(({ spell }) => spell);
  expect(spellsCast).toEqual(['Firebolt', 'Fireball', 'Firebolt']);
  // Tobin abjures the hex. Mira's worst roll, 2 + 3 against a TN of 2, is a Botch, and she abjures both rebounds.
  expect(events.filter(({ activity }) => activity === 'abjuration')).toHaveLength(face === 1 ? 3 : 1);
  expect(events.filter(({ type }) => type === 'recovered')).toHaveLength(4);
});
