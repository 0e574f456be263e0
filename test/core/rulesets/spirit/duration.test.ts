import { describe, expect, it } from 'vitest';
import {
  ANA,
  adjust,
  answer,
  bind,
  bound,
  cast,
  FIREBALL,
  NEXT_ROUND,
  OGRE,
  SACRIFICE,
  SUCCESS,
  TRIUMPH,
} from './scenes.ts';

const dismiss = (more = {}) => ({ type: 'dismiss', caster: 'Mira', spell: 'Haze', ...more });
const effectIds = (game) => game.sheet('Mira').effects.map(({ id }) => id);

function casting(duration, { targets = [OGRE], evoked = SUCCESS } = {}) {
  const game = bound({ spell: 'Haze', result: TRIUMPH, mira: { spells: [{ ...FIREBALL, name: 'Haze', duration }] } });
  game.send(cast(targets, { result: evoked }));
  return game;
}

function castAgain(game) {
  game.send(NEXT_ROUND);
  return game.send(cast([OGRE], { result: SUCCESS }));
}

describe('duration', () => {
  it('0 leaves nothing behind', () => {
    expect(effectIds(casting(0))).toEqual([]);
  });

  it.each([
    ['binds', bind('Haze', { result: SUCCESS }), [2, 3]],
    ['casts', cast([OGRE], { result: SUCCESS }), [2, 3]],
    ['is incapacitated', adjust('Mira', { status: 'incapacitated' }), [3]],
    ['dies', adjust('Mira', { status: 'dead' }), [3]],
    ['leaves the encounter', { type: 'start-scene', kind: 'downtime' }, [1, 2, 3]],
  ])('when the caster %s, only the right durations last', (_, command, lasting) => {
    const lasted = [1, 2, 3].filter((duration) => {
      const game = casting(duration);
      const [effect] = effectIds(game);
      game.send(NEXT_ROUND);
      game.send(command);
      return effectIds(game).includes(effect);
    });
    expect(lasted).toEqual(lasting);
  });

  it('tells when an effect begins and ends', () => {
    const game = casting(1);
    const { text } = castAgain(game);
    expect(text).toContain("Mira's Haze ends.");
    expect(text).toContain('Mira sustains Haze while concentrating.');
  });

  it('does not begin for a spell that fails', () => {
    const game = casting(3, { evoked: SACRIFICE });
    game.send(answer(game, 'fail'));
    expect(effectIds(game)).toEqual([]);
  });

  it('ends once every target has abjured the spell with a Triumph', () => {
    const game = casting(3, { targets: ['Hexer', 'Mira'] });
    game.send(answer(game, 'roll', { result: TRIUMPH }));
    expect(effectIds(game)).toHaveLength(1);
    game.send(answer(game, 'roll', { result: TRIUMPH }));
    expect(effectIds(game)).toEqual([]);
  });

  it('refuses a cast that would sustain a 51st effect', () => {
    const game = casting(3);
    for (let n = 1; n < 50; n++) castAgain(game);
    game.send(NEXT_ROUND);
    expect(game.refusal(cast([OGRE])).code).toBe('limit-reached');
  });
});

describe('dismiss', () => {
  it.each([1, 2, 3])('ends an effect of duration %i, once', (duration) => {
    const game = casting(duration);
    game.send(dismiss(), { seat: ANA });
    expect(effectIds(game)).toEqual([]);
    expect(game.refusal(dismiss()).message).toBe('Mira is not sustaining Haze.');
  });

  it('ends the oldest of several effects, or the one named', () => {
    const game = casting(3);
    castAgain(game);
    castAgain(game);
    const [first, second, third] = effectIds(game);
    game.send(dismiss({ effect: third }));
    game.send(dismiss());
    expect(effectIds(game)).toEqual([second]);
    expect(game.refusal(dismiss({ effect: first })).code).toBe('unknown-name');
  });
});
