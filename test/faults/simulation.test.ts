import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { LUCK_EVERY } from '../../src/jobs/luck/projector.ts';
import { SNAPSHOT_EVERY } from '../../src/ledger/snapshots.ts';
import { ADAPTERS, openDatabase } from '../support/databases.ts';
import { MOVES, seeded } from '../support/random-game.ts';
import { OPERATOR_KEY, startService } from '../support/service.ts';
import { seedsFrom, tally } from './runs.ts';
import { playGame } from './simulation/bots.ts';
import { startCluster } from './simulation/cluster.ts';
import { CONNECTION_FAULTS, faultyConnections } from './simulation/connection.ts';
import { checkGame } from './simulation/invariants.ts';
import { faultyNetwork, NETWORK_FAULTS } from './simulation/network.ts';
import { witnessOf } from './simulation/witness.ts';

const RULESETS = Object.keys(MOVES);
const USUAL = 5;
const SEEDS = seedsFrom('LEDGER_FAULT_SEEDS', USUAL);
const FAULTY = { sqlite: [faultyConnections, CONNECTION_FAULTS], dynamodb: [faultyNetwork, NETWORK_FAULTS] };

/** Long enough for every kind of view in the usual runs and in every tenth, and for a snapshot in a third of the rest. */
function lengthFor(seed) {
  if (seed <= USUAL || seed % 10 === 0) return LUCK_EVERY + 2;
  return Math.floor(seed / RULESETS.length) % 3 === 0 ? SNAPSHOT_EVERY + 2 : 16;
}

describe.each(ADAPTERS)('on %s', (adapter) => {
  const [faulty, kinds] = FAULTY[adapter];
  const { counts, count, print } = tally('LEDGER_FAULT_SEEDS');
  afterAll(print);

  test.each(SEEDS)('games on several instances come through a faulty store whole (seed %i)', async (seed) => {
    // Given three instances on one store, where 5% to 30% of requests meet a fault
    const random = seeded(seed);
    const database = await openDatabase(adapter);
    const network = faulty(database, random, random.int(5, 30) / 100, count);
    const witness = witnessOf(database.store, count);
    const cluster = await startCluster({ database, network, witness, random, count });
    const calm = startService({ ...database, services: [] });
    onTestFinished(async () => {
      await network.calm();
      await Promise.all([cluster.stop(), calm.stop()]);
      await network.close?.();
      await database.close();
    });

    // When bots play two games at once
    const play = (length, index) =>
      playGame({ cluster, witness, random, count }, RULESETS[(seed + index) % RULESETS.length], seed, length);
    const games = await Promise.all([lengthFor(seed), 6].map(play));
    const { body: listed } = await cluster.request('GET', '/v1/games', { token: OPERATOR_KEY });
    await network.calm();
    await cluster.settle();

    // Then
    expect(listed.games.map(({ id }) => id)).toEqual(games.map(({ id }) => id).sort());
    expect(await cluster.logFaults()).toEqual([]);
    for (const game of games) await checkGame(game, calm, count);
    count('seeds passed');
  });

  // One seed, run alone to look into a failure, need not meet everything.
  test.skipIf(SEEDS.length < USUAL)('the runs met every kind of fault, and had something of each kind to check', () => {
    const faults = [...kinds, 'instance replaced', 'sent twice at once'].map((kind) => `fault: ${kind}`);
    const checked = ['proofs seen', 'checkpoints seen', 'log lines', 'view rows compared', '503s'];
    const played = ['commands refused', 'repeats answered from the ledger', 'entries: secret-roll', 'entries: void'];
    expect([...faults, ...checked, ...played].filter((name) => !counts[name])).toEqual([]);
  });
});
