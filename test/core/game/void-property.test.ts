import { expect, test } from 'vitest';
import { audit } from '../../../src/audit/audit.ts';
import { attempt } from '../../../src/core/rules/refusal.ts';
import { RULESETS } from '../../../src/core/rulesets/registry.ts';
import { EVERYTHING, operatorOf } from '../../support/forge.ts';
import { randomGame } from '../../support/random-game.ts';
import { playOnService } from '../../support/random-service.ts';
import { startService, testDatabase } from '../../support/service.ts';
import { checkRewinds } from './rewind-oracle.ts';

const service = startService(await testDatabase());
const SEEDS = [0, 1, 2, 3];

/** Random play with many more voids, some of them far back, and the clock answering what is overdue. */
function playWithVoids(ruleset, seed) {
  const { random, houseRules, next } = randomGame(ruleset, seed, EVERYTHING);
  const game = operatorOf(ruleset, { seed, houseRules });
  while (game.records.length < 140) {
    const due = game.state.prompts.find(({ deadline }) => deadline);
    const entry = Math.max(1, game.state.seq - random.int(0, random.pick([3, 10, 40])));
    let { seat, body } = next(game.state);
    let now: string | undefined;
    if (random.chance(0.1)) [seat, body] = [1, { type: 'void', entry, cascade: random.chance(0.6) }];
    else if (due && random.chance(0.12)) {
      [seat, body] = [0, { type: 'answer', prompt: due.id, choice: due.options[0] }];
      now = [due.deadline, game.state.at].sort()[1];
    }
    attempt(() => game.send(body, { seat, now }));
  }
  return game;
}

const entriesOf = ({ records }) => records.map(({ entry }) => entry);

test.each(RULESETS)(
  'after any void, a $id game is as if played without the voided entries, and verifies',
  async ({ id }) => {
    const voids = [];
    for (const seed of SEEDS) {
      const game = playWithVoids(id, seed);

      voids.push(...checkRewinds(entriesOf(game), (seq) => game.states[seq + 1], `seed ${seed}:`));
      expect(await audit(game.export()), `seed ${seed}`).toMatchObject({ verdict: 'verified' });
    }
    expect(voids.filter(({ dependents }) => dependents.length > 0).length).toBeGreaterThan(3);
    expect(voids.filter(({ overlaps }) => overlaps).length).toBeGreaterThan(3);
  },
);

test.each(RULESETS)(
  'the same holds of a $id game on the service, which starts its voids from snapshots',
  async ({ id }) => {
    const game = await playOnService(service, id, 2, 130, EVERYTHING);
    const file = await game.export();

    expect(checkRewinds(entriesOf(file), (seq) => game.states[seq])).not.toEqual([]);
    expect(await audit(file)).toMatchObject({ verdict: 'verified' });
  },
);
