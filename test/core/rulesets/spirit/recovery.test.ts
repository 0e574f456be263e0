import { describe, expect, it } from 'vitest';
import { ANA, answer, downtime, encounter } from './scenes.ts';

const SOURCES = ['wizardry', 'psychometry', 'sorcery', 'religion'];
const drained = (mira = {}) => ({ mira: { spirit: 0, spiritMax: 30, ...mira }, hexer: { spirit: 0 } });
const rest = (length, casters = ['Mira']) => ({ type: 'rest', length, casters });
const recover = (by) => ({ type: 'recover', caster: 'Mira', by });

describe('rest', () => {
  it.each(SOURCES)('for a night restores the Source roll to %s', (source) => {
    const game = downtime(drained({ source }));
    game.send(rest('night'), { dice: [2, 4] });
    expect(game.sheet('Mira').spirit).toBe(9);
  });

  it('for four hours restores a wizard and not a sorcerer, and shows before and after', () => {
    expect(downtime(drained()).send({ type: 'rest', length: 'four-hours' }, { dice: [2, 4] }).text).toBe(
      'Mira and Hexer rest for four hours. No recovery for Hexer. Mira recovers: 2 + 4 + Wizardry 3 = 9. Spirit 0 → 9.',
    );
  });

  it.each(SOURCES.slice(1))('for four hours gives %s no roll', (source) => {
    const game = downtime(drained({ source }));
    game.send(rest('four-hours'));
    expect(game.sheet('Mira').spirit).toBe(0);
  });

  it('stops at the maximum, and tells the same story whatever the pool held', () => {
    const [low, full] = [25, 30].map((spirit) => downtime(drained({ spirit })));
    const story = (game) => game.send(rest('night'), { dice: [6, 6] }).events.filter(({ type }) => type !== 'changed');
    expect(story(low)).toEqual(story(full));
    expect([low.sheet('Mira').spirit, full.sheet('Mira').spirit]).toEqual([30, 30]);
  });

  it("waits for the GM's yes, and then covers the asker's casters only", () => {
    const game = downtime(drained());
    game.send({ type: 'rest', length: 'night' }, { seat: ANA });
    game.send(answer(game, 'yes'), { dice: [1, 1] });
    expect([game.sheet('Mira').spirit, game.sheet('Hexer').spirit]).toEqual([5, 0]);
  });

  it('is refused in an encounter', () => {
    expect(encounter().refusal(rest('night')).message).toBe('Nobody can rest during an encounter.');
  });

  it.each(['incapacitated', 'dead'])('gives nothing to a caster who is %s, nor does recover', (status) => {
    const game = downtime(drained({ status, source: 'religion' }));
    expect(game.send(rest('night')).text).toContain('No recovery for Mira.');
    expect(game.refusal(recover('service')).message).toBe(`Mira is ${status} and cannot recover.`);
  });
});

describe('recover', () => {
  it.each([
    ['sorcery', 'sacrifice'],
    ['religion', 'service'],
  ])('restores the Source roll to %s by %s, each time that the GM approves', (source, by) => {
    const game = encounter(drained({ source }));
    for (const spirit of [13, 26, 30]) {
      game.send(recover(by), { seat: ANA });
      game.send(answer(game, 'yes'), { dice: [5, 5] });
      expect(game.sheet('Mira').spirit).toBe(spirit);
    }
  });

  it("refuses another Source's feature, and names the caster's own", () => {
    expect(downtime(drained({ source: 'religion' })).refusal(recover('transfer')).message).toBe(
      "Mira's Source is Religion, which recovers by rest or service, not transfer.",
    );
    expect(downtime().refusal(recover('service')).code).toBe('wrong-source');
  });
});

describe('a transfer', () => {
  function rolledSeven(mira = {}) {
    const game = encounter(drained({ source: 'psychometry', body: 6, luck: 3, ...mira }));
    game.send(recover('transfer'), { seat: ANA, dice: [1, 3] });
    return game;
  }

  it.each([
    [
      { body: 5, luck: 2 },
      { spirit: 7, body: 1, luck: 1 },
    ],
    [{ luck: 3 }, { spirit: 3, body: 6, luck: 0 }],
    [
      { body: 2, luck: 0 },
      { spirit: 2, body: 4, luck: 3 },
    ],
  ])('moves %o into Spirit point for point, with no approval', (amounts, pools) => {
    const game = rolledSeven();
    game.send(answer(game, 'transfer', amounts), { seat: ANA });
    expect(game.sheet('Mira')).toMatchObject(pools);
  });

  it('moves nothing by default', () => {
    const game = rolledSeven();
    game.send(answer(game, game.prompts()[0].options[0]));
    expect(game.sheet('Mira')).toMatchObject({ spirit: 0, body: 6, luck: 3 });
  });

  it.each([
    [{ body: 6, luck: 2 }, 'Mira rolled 7, and cannot transfer 8.'],
    [{ body: 7 }, 'Mira has 6 Body, and cannot transfer 7.'],
    [{ luck: 4 }, 'Mira has 3 Luck, and cannot transfer 4.'],
    [{ body: 5 }, 'Mira has room for 4 more Spirit, and cannot transfer 5.'],
    [{}, 'body: give an amount of body, luck or both'],
  ])('refuses %o', (amounts, message) => {
    const game = rolledSeven({ spirit: 26 });
    expect(game.refusal(answer(game, 'transfer', amounts)).message).toBe(message);
  });
});
