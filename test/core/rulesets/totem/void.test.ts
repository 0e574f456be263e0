import { describe, expect, it } from 'vitest';
import { answer, soul, spell, table } from './setup.ts';

describe('voiding', () => {
  it('a cast takes back its dice, its mishaps and their prompts, and keeps a later cast', () => {
    const game = table();
    const first = game.send(spell(2), { dice: [4, 4, 6, 4, 6, 5, 3, 2] });
    game.send(soul(), { dice: [6, 4] });
    game.send({ type: 'void', entry: first.seq });
    expect(game.sheet('Mira')).toMatchObject({ hp: 14, exhausted: 0, conditions: [], mutations: [] });
    expect(game.prompts()).toEqual([]);
  });

  it('a cast before healing that the maximum cut gives the HP of a game without it', () => {
    const game = table();
    const first = game.send(soul(), { dice: [2] });
    game.send({ type: 'rest', length: 'day' });
    game.send({ type: 'recover', caster: 'Mira', hp: 10 });
    game.send(soul(), { dice: [2] });
    game.send({ type: 'void', entry: first.seq });
    expect(game.sheet('Mira')).toMatchObject({ hp: 17, healingLocked: true });
  });

  it('the deciding vote opens the vote again', () => {
    const game = table();
    game.send({ type: 'propose-fact', caster: 'Mira', totem: 'Flight', fact: 'Flighty' });
    game.send(answer(game.prompts()[0], 'yes'));
    const deciding = game.send(answer(game.prompts()[0], 'yes'));
    game.send({ type: 'void', entry: deciding.seq });
    expect(game.sheet('Mira')).toMatchObject({ votes: [{ yes: [1] }], approvedFacts: [] });
    expect(game.prompts()).toHaveLength(2);
  });
});
