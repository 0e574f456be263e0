import { describe, expect, it } from 'vitest';
import { defiant } from '../../../../src/core/rulesets/defiant/index.ts';
import { startGame } from '../../../support/table.ts';
import { answer } from './mira.ts';

describe('the sample game', () => {
  it.each([
    [1, [1, 9]],
    [6, [0, 0]],
  ])('plays every step when each die shows %i', (face, wounds) => {
    const { players, houseRules, steps } = defiant.sample;
    const game = startGame('defiant', { houseRules, players });
    for (const { by, command } of steps) {
      game.send(command, { seat: players.indexOf(by) + 2, dice: () => face });
      for (const { kind } of game.prompts()) answer(game, kind === 'harm' ? 'apply' : 'yes');
    }
    expect(['Odile', 'Tamsin'].map((name) => game.sheet(name).wounds)).toEqual(wounds);
  });
});
