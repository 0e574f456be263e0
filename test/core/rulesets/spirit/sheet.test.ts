import { describe, expect, it } from 'vitest';
import { spirit } from '../../../../src/core/rulesets/spirit/index.ts';
import { startGame } from '../../../support/table.ts';
import { adjust, BOTCH, bind, bound, cast, downtime, FIREBALL, FIREBOLT, NEXT_ROUND, OGRE, SUCCESS } from './scenes.ts';

const add = (sheet) => ({ type: 'add-caster', name: 'Mira', sheet });

describe('a new sheet', () => {
  it('can bind and cast with nothing filled in', () => {
    const game = startGame('spirit');
    game.send(add({}));
    game.send({ type: 'research', caster: 'Mira', spell: FIREBOLT });
    game.send({ type: 'start-scene', kind: 'encounter' });
    game.send(bind('Firebolt'), { dice: [3, 4] });
    expect(game.send(cast([OGRE]), { dice: [5, 5] }).text).toContain('Might 4. Spirit 10 → 0.');
  });

  it.each([
    [{ spirit: 25 }, 25, 25],
    [{ spirit: 4 }, 4, 4],
    [{ spiritMax: 6 }, 6, 6],
    [{ spirit: 0 }, 0, 10],
    [{ spiritMax: 0 }, 0, 0],
    [{ spirit: 0, spiritMax: 8 }, 0, 8],
  ])('given %o has %i Spirit of %i', (given, spirit, spiritMax) => {
    const game = startGame('spirit');
    game.send(add(given));
    expect(game.sheet('Mira')).toMatchObject({ spirit, spiritMax });
  });

  it.each([
    [{ spirit: 9, spiritMax: 8 }, 'must be at most its maximum, which is 8'],
    [{ spells: [FIREBOLT, FIREBOLT] }, 'two spells named Firebolt'],
    [{ spells: [{ ...FIREBOLT, might: 0, range: 0 }] }, 'Firebolt needs at least 1 point'],
  ])('is refused when it contradicts itself (%#)', (sheet, message) => {
    expect(startGame('spirit').refusal(add(sheet)).message).toContain(message);
  });
});

describe('a sheet in play', () => {
  function busy() {
    const game = bound({ mira: { spells: [{ ...FIREBOLT, duration: 3 }, FIREBALL] } });
    game.send(cast([OGRE], { result: SUCCESS }));
    game.send(NEXT_ROUND);
    game.send(bind('Fireball', { result: BOTCH }));
    return game;
  }

  it('loses the Spirit above a lowered maximum', () => {
    const game = downtime();
    game.send(adjust('Mira', { spiritMax: 5 }));
    expect(game.sheet('Mira').spirit).toBe(5);
  });

  it('loses the binding, lock-outs and effects of spells that are dropped', () => {
    const game = busy();
    game.send(adjust('Mira', { spells: [] }));
    expect(game.sheet('Mira')).toMatchObject({ binding: null, lockouts: [], effects: [] });
  });

  it('lists what is in force', () => {
    expect(spirit.sheet.effects(busy().sheet('Mira'))).toEqual([
      'Firebolt is bound, at normal cost',
      'Fireball is locked for this encounter',
      expect.stringMatching(/^Sustains Firebolt until dismissed \(e_\d+\)$/),
    ]);
  });

  it('is flagged for the GM when Body runs out', () => {
    const { text } = downtime().send({ type: 'change', casters: ['Hexer'], by: { body: -10 } });
    expect(text).toContain('is at 0 Body');
  });
});
