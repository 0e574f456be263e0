import { describe, expect, it } from 'vitest';
import { Dice, plainRollsIn, verdictOf } from '../../../src/http/pages/roll/dice.tsx';
import { startGame } from '../../support/table.ts';

function titles(game, body, faces) {
  const { entry, dice } = game.send(body, { dice: faces });
  const html = String(Dice({ dice, most: 60, rolls: plainRollsIn(entry) }));
  return [...html.matchAll(/<title>(.*?)<\/title>/g)].map(([, title]) => title);
}

describe('the dice on a page', () => {
  it('say which were rerolled, exploded and dropped, and tell a Fudge die from a d3', () => {
    expect(titles(startGame('spirit'), { type: 'roll', dice: '2d6ro1!!k+1dF+1d3' }, [1, 6, 2, 5, 3, 3])).toEqual([
      'd6: 1, rerolled',
      'd6: 6, exploded',
      'd6: 2',
      'd6: 5, dropped',
      'dF: plus',
      'd3: 3',
    ]);
  });

  it('say so for each roll of initiative', () => {
    const game = startGame('spirit');
    game.send({ type: 'add-foe', name: 'Ghoul', count: 2 });
    game.send({ type: 'start-scene', kind: 'encounter' });
    expect(titles(game, { type: 'initiative', dice: '2d20k' }, [3, 9, 8, 1])).toEqual([
      'd20: 3, dropped',
      'd20: 9',
      'd20: 8',
      'd20: 1, dropped',
    ]);
  });

  it('give a single test its verdict, and leave any other total a number', () => {
    const names = ['(3d6)<=12', '2#(3d6)<=12', '3d6<=12', 'Wounds'];
    expect(names.map((name) => verdictOf(name, '1'))).toEqual(['Passed', undefined, undefined, undefined]);
  });
});
