import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { applyEntry } from '../../src/core/game/evolve.ts';
import { BEFORE_CREATION } from '../../src/core/game/state.ts';
import { gamesWithHoles, randomGames } from './edition-1.ts';

const KINDS_OF_PROMPT = {
  spirit: ['abjuration-sacrifice', 'abjure', 'approve', 'call', 'evocation-sacrifice', 'transfer'],
  totem: ['approve', 'call', 'describe', 'targets', 'vote'],
  defiant: ['approve', 'call'],
};

const folded = ({ records }) => records.map(({ entry }) => entry).reduce(applyEntry, BEFORE_CREATION);

describe.each(Object.entries(KINDS_OF_PROMPT))('the random %s games of edition 1', (ruleset, kinds) => {
  const games = randomGames(ruleset);

  test('end with every kind of prompt open', () => {
    const open = games.flatMap(({ state }) => state.prompts.map(({ kind }) => kind));
    expect([...new Set(open)].sort()).toEqual(kinds);
  });

  test('verify, and fold to the state that they had', async () => {
    expect(games).toHaveLength(80);
    for (const { seed, exported, state } of games) {
      expect(await audit(exported), `seed ${seed}`).toMatchObject({ verdict: 'verified' });
      expect(folded(exported), `seed ${seed}`).toMatchObject(state);
    }
  });
});

test.each(Object.entries(gamesWithHoles()))('a game of edition 1 still verifies, with %s', async (_, game) => {
  expect(await audit(game.exported)).toMatchObject({ verdict: 'verified', entries: game.state.seq + 1 });
  expect(folded(game.exported)).toMatchObject(game.state);
});
