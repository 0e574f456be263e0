import dns from 'node:dns';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { MOVES } from '../support/random-game.ts';
import { startReceiver, webhooksOf } from '../support/receiver.ts';
import { newGame, testDatabase } from '../support/service.ts';
import { fuzzApi } from './fuzz/api.ts';
import { fuzzCommands, playOddSheet } from './fuzz/commands.ts';
import { fuzzDiscord } from './fuzz/discord.ts';
import { fuzzForms, fuzzPages, pageRoutes } from './fuzz/pages.ts';
import { openTarget, quietApp } from './fuzz/target.ts';
import { seedsFrom, tally } from './runs.ts';

const RULESETS = Object.keys(MOVES);
const SEEDS = seedsFrom('LEDGER_FUZZ_SEEDS', RULESETS.length);
const { counts, count, print } = tally('LEDGER_FUZZ_SEEDS');
const database = await testDatabase();
afterAll(print);

test.each(SEEDS)('no request breaks a route or the game behind it (seed %i)', { timeout: 600_000 }, async (seed) => {
  const receiver = await startReceiver();
  const target = await openTarget({ database, receiver, count }, RULESETS[seed % RULESETS.length], seed);

  // Odd sheets come first, so that every front door then has to show them.
  for (let sheets = 0; sheets < 4; sheets++) await playOddSheet(target, count);
  for (const fuzz of [fuzzCommands, fuzzForms, fuzzDiscord, fuzzApi, fuzzPages]) await fuzz(target);

  await target.finish();
  count('seeds passed');
});

test.skipIf(SEEDS.length < RULESETS.length)('the fuzz got past the checks of every route', async () => {
  const { request, services } = quietApp(database);
  const { paths } = (await request('GET', '/openapi.json')).body;
  const operations = Object.entries(paths).flatMap(([path, verbs]) =>
    Object.keys(verbs).map((verb) => `${verb.toUpperCase()} ${path}`),
  );
  const routes = [...operations, ...pageRoutes(services), 'POST /discord/interactions'];

  expect(routes.filter((route) => !counts[`${route}: taken`])).toEqual([]);
  expect(counts['moves on odd sheets']).toBeGreaterThan(counts['odd sheets']);
});

test('adding a webhook looks up no name, and nor does a ping to an address', async () => {
  const receiver = await startReceiver();
  const refuse = () => {
    throw new Error('No look-ups.');
  };
  const spies = [dns, dns.promises].map((resolver) => vi.spyOn(resolver, 'lookup').mockImplementation(refuse));
  onTestFinished(() => vi.restoreAllMocks());
  const service = quietApp(database);
  const hooks = webhooksOf(service, await newGame(service));

  const named = await hooks.add('https://hooks.invalid/never-sent-to');
  const ping = await hooks.act(await hooks.add(receiver.url), 'ping');

  expect(named.id).toBeDefined();
  expect(ping.ok).toBe(true);
  expect([...service.lookedUp, ...spies.flatMap((spy) => spy.mock.calls)]).toEqual([]);
});
