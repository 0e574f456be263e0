import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { createClient } from '../../src/client/client.ts';
import { exportGame } from '../../src/client/export.ts';
import { MOVES, seeded } from '../support/random-game.ts';
import { OPERATOR_KEY } from '../support/service.ts';
import { seedsFrom, tally } from './runs.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const KILLS = seedsFrom('LEDGER_KILLS', 3);
const WRITERS_PER_GAME = 3;
const { count, print } = tally('LEDGER_KILLS');
afterAll(print);

/** The built server, in a process of its own. Its temporary files go in `folder` too, since a kill leaves them. */
async function serve(folder, errors) {
  const env = {
    PORT: '0',
    TMPDIR: folder,
    LEDGER_DATA: join(folder, 'data'),
    LEDGER_OPERATOR_KEY: OPERATOR_KEY,
    LEDGER_COMMANDS_PER_MINUTE: '0',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  const child = spawn(process.execPath, [CLI, 'serve'], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = once(child, 'close');
  const kill = () => {
    child.kill('SIGKILL');
    return ended;
  };
  onTestFinished(kill);
  child.stderr.on('data', (chunk) => errors.push(String(chunk)));
  for await (const line of createInterface(child.stdout)) {
    const url = /^Listening on (\S+)/.exec(line)?.[1];
    if (!url) continue;
    child.stdout.resume();
    return { url, kill };
  }
  throw new Error(`The server did not start: ${errors.join('')}`);
}

async function post(url, token, key, body) {
  const headers = { Authorization: `Bearer ${token}`, 'Idempotency-Key': key };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  return {
    status: response.status,
    repeated: response.headers.has('Idempotent-Replayed'),
    body: await response.json(),
  };
}

/** Sends one labelled roll. False if the server died before it answered. */
async function roll({ url }, game, label) {
  const body = { type: 'roll', dice: '4d6kh3', label, note: `A note on ${label}` };
  const answer = await post(`${url}/v1/games/${game.id}/commands`, game.token, label, body).catch(() => undefined);
  if (!answer) return false;
  expect(answer.status, answer.body.detail).toBe(201);
  game.receipts.push(answer.body);
  count(answer.repeated ? 'unanswered and stored' : 'stored and acknowledged');
  return true;
}

async function writeUntilKilled(server, game) {
  for (;;) {
    const label = `Roll ${game.sent++}`;
    if (!(await roll(server, game, label))) return game.unanswered.push(label);
  }
}

/** After a restart: the log has every acknowledged entry, and a repeat of each unanswered command leaves it there once. */
async function checkAndRepeat(server, game) {
  for (const label of game.unanswered.splice(0)) {
    expect(await roll(server, game, label)).toBe(true);
    count('unanswered at a kill');
  }
  const exported = await exportGame(createClient({ url: server.url }).game(game.id));
  const entries = exported.records.map(({ entry }) => entry);
  const acknowledged = game.receipts.map(({ entry }) => entry).sort((a, b) => a.seq - b.seq);
  expect(entries.map(({ seq }) => seq)).toEqual([...Array(game.sent + 1).keys()]);
  expect(entries.slice(1)).toEqual(acknowledged);
  return exported;
}

test('a server that is killed under load loses nothing that it acknowledged', { timeout: 0 }, async () => {
  // Given a game of each ruleset in one data folder
  const folder = await mkdtemp(join(tmpdir(), 'kill-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const errors = [];
  let server = await serve(folder, errors);
  const games = [];
  for (const ruleset of Object.keys(MOVES)) {
    const { body } = await post(`${server.url}/v1/games`, OPERATOR_KEY, ruleset, { name: 'Cut short', ruleset });
    games.push({ ...body, sent: 0, receipts: [], unanswered: [] });
  }
  const acknowledged = () => games.reduce((sum, { receipts }) => sum + receipts.length, 0);

  for (const seed of KILLS) {
    // When it is killed in the midst of many commands, and started again
    const goal = acknowledged() + seeded(seed).int(10, 150);
    const writers = games.flatMap((game) =>
      Array.from({ length: WRITERS_PER_GAME }, () => writeUntilKilled(server, game)),
    );
    const stopped = Promise.race(writers).then(() => true);
    while (acknowledged() < goal) expect(await Promise.race([stopped, sleep(3, false)]), errors.join('')).toBe(false);
    expect(await server.kill()).toEqual([null, 'SIGKILL']);
    await Promise.all(writers);
    count('kills');
    server = await serve(folder, errors);

    // Then
    for (const game of games) await checkAndRepeat(server, game);
  }

  for (const game of games) {
    const links = game.receipts.map(({ link }) => link);
    const verdict = await audit(await checkAndRepeat(server, game), { game: game.id, links });
    expect(verdict).toMatchObject({ verdict: 'verified', rolls: game.sent });
  }
  expect(errors.join('')).toBe('');
});
