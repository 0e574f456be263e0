import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { paginateScan } from '@aws-sdk/client-dynamodb';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { exportLines } from '../../src/client/export.ts';
import { rulesOf } from '../../src/core/game/rules.ts';
import { RULESETS } from '../../src/core/rulesets/registry.ts';
import { linkChannel, linkUser } from '../../src/http/discord/links.ts';
import { rebuild } from '../../src/jobs/views.ts';
import { openDataFolder } from '../../src/local/folder/open.ts';
import { backup } from '../../src/operator/backup.ts';
import { openDatabase } from '../support/databases.ts';
import { TABLES } from '../support/dynalite.ts';
import { bareInstance } from '../support/instances.ts';
import { randomGame } from '../support/random-game.ts';
import { newGame } from '../support/service.ts';
import { FROZEN, mapBytes, RELEASES } from './releases.ts';
import { surface } from './surface.ts';

/** `npm run freeze`: records what the version in package.json stores and offers. It runs under vitest, for its support. */

const folder = join(RELEASES, manifest.version);
const save = (file, value) => writeFile(join(folder, file), `${JSON.stringify(value, null, 1)}\n`);

beforeAll(async () => {
  if (existsSync(folder)) throw new Error(`${manifest.version} is frozen already. Raise the version first.`);
  await mkdir(folder, { recursive: true });
});

const OPTIONS = { secrets: true, notes: true, disputes: true, voids: true, deadlines: true };
/** After this many entries of one type, most more are passed over, so that the rare ones come up in a short game. */
const ENOUGH = 6;

/** What random play seldom comes to. These are the first entries. */
const OPENING = [
  { type: 'next-round' },
  { type: 'void', entry: 1 },
  { type: 'call', seat: 1, dice: 'd6', label: 'Never made' },
  { type: 'withdraw', prompt: 'p_3' },
  { type: 'add-seat', name: 'Zoë' },
  { type: 'reset-seat', seat: 'Zoë' },
  { type: 'add-caster', name: 'Passer-by' },
  { type: 'retire-caster', caster: 'Passer-by' },
];

/** Events that come from a command that not every ruleset has. */
const EVENT_NEEDS = { declared: 'declare', 'order-set': 'standing-order', 'game-created': 'create-game' };

/** Plays at random until `done(types)`, given the types of command and event seen so far. Ends with fixed steps. */
async function play(app, ruleset, done) {
  const { houseRules, next, random } = randomGame(ruleset, 1, OPTIONS);
  const game = await newGame(app, ruleset, { players: [], houseRules: { ...houseRules, selfService: [] } });
  const { id, gm } = game;
  const [tokens, links, counts] = [{ 1: gm.token }, [], new Map()];
  const state = () => app.ledger.games.cached(id).state;
  while (!done(counts, state())) {
    const opening = OPENING[state().seq];
    const { seat, body } = opening ? { seat: 1, body: opening } : next(state());
    const shared = !rulesOf({ ruleset }).commands.get(body.type).ofRuleset && body.type !== 'answer';
    if (shared && counts.get(`command ${body.type}`) >= ENOUGH && random.chance(0.8)) continue;
    const answer = await app.request('POST', `${game.path}/commands`, { token: tokens[seat], body });
    expect([201, 403, 409, 422]).toContain(answer.status);
    const { entry, link, token } = answer.body;
    if (!entry) continue;
    if (token) tokens[answer.body.seat] = token;
    if (entry.seq % 16 === 1) links.push(link);
    for (const seen of [`command ${body.type}`, ...entry.events.map(({ type }) => `event ${type}`)]) {
      counts.set(seen, (counts.get(seen) ?? 0) + 1);
    }
  }

  const secret = await gm.send({ type: 'secret-roll', dice: '4d6kh3', label: 'Zoë’s luck', note: 'Sealed 🔥' });
  const repeated = { key: 'a-key-from-the-past', body: { type: 'roll', dice: '3d6!', note: 'Tasha’s\nsecond line' } };
  const rolled = await gm.send(repeated.body, { idempotencyKey: repeated.key });
  links.push((await gm.send({ type: 'call', seat: 1, dice: 'd20', label: 'Still open' })).link);
  const facts = {
    id,
    tokens,
    links,
    state: await gm.state(),
    sealed: { seq: secret.entry.seq, dice: secret.secret.dice },
    repeated: { ...repeated, seq: rolled.entry.seq },
  };
  return { game, facts };
}

async function itemsOf({ client }, TableName) {
  const items = [];
  for await (const page of paginateScan({ client }, { TableName })) items.push(...page.Items);
  return mapBytes(items, (bytes) => Buffer.from(bytes).toString('base64'));
}

test.each(RULESETS)('freezes a $id game with every type of command and event', async ({ id: ruleset }) => {
  const database = await openDatabase('dynamodb');
  onTestFinished(database.close);
  const app = bareInstance(database, { masterKey: FROZEN.masterKey });
  const { commands, events } = rulesOf({ ruleset });
  const wanted = [
    ...[...commands.keys()].map((type) => `command ${type}`),
    ...[...events.keys()]
      .filter((type) => !EVENT_NEEDS[type] || commands.has(EVENT_NEEDS[type]))
      .map((type) => `event ${type}`),
  ];
  const { game, facts } = await play(app, ruleset, (counts, { seq }) => {
    const missing = wanted.filter((type) => !counts.has(type));
    if (seq > 1000) throw new Error(`Random play does not reach: ${missing.join(', ')}`);
    return seq > 200 && missing.length === 0;
  });
  const webhook = await game.gm.webhooks.add({ url: 'https://receiver.example/hook' });
  const discord = { channel: '100000000000000001', user: '100000000000000002' };
  await linkChannel(app.ledger, discord.channel, game.id);
  await linkUser(app.ledger, game.id, discord.user, { seat: 1, since: 0 });
  await rebuild(database.store, game.id);

  const tables = {};
  for (const name of Object.values(TABLES)) tables[name] = await itemsOf(database, name);
  await writeFile(join(folder, `${ruleset}.tables.json.gz`), gzipSync(JSON.stringify(tables)));
  await writeFile(join(folder, `${ruleset}.export.json`), exportLines(await game.export()));
  await save(`${ruleset}.facts.json`, { ...facts, webhook, discord });
});

test('freezes a data folder and a backup of it', async () => {
  const data = join(folder, 'data-folder');
  const database = await openDataFolder(data, 'create');
  const { keys } = database;
  const app = bareInstance(database, { masterKey: keys.masterKey });
  const { game, facts } = await play(app, RULESETS[0].id, (_, { seq }) => seq >= 32);
  await rebuild(database.store, game.id);

  const from = { ...database, masterKey: async () => keys.masterKey };
  await writeFile(join(folder, 'backup.age'), await backup(from, { passphrase: FROZEN.passphrase, games: [] }));
  await save('small.facts.json', { ...facts, exported: await game.export() });
  await database.close();
  for (const file of ['lock', 'ledger.db-shm', 'ledger.db-wal']) await rm(join(data, file), { force: true });
  expect(existsSync(join(data, 'ledger.db'))).toBe(true);
});

test('freezes the API, the command line and the exports', async () => {
  const parts = Object.entries(surface());
  for (const [part, value] of parts) await save(`${part}.json`, value);
  expect(parts.map(([part]) => part)).toEqual(['openapi', 'rulesets', 'names']);
});
