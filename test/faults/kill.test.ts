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
import { usualBook } from '../support/books.ts';
import { MOVES, seeded } from '../support/random-game.ts';
import { OPERATOR_KEY } from '../support/service.ts';
import { seedsFrom, tally } from './runs.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const KILLS = seedsFrom('LEDGER_KILLS', 3);
const { count, print } = tally('LEDGER_KILLS');
afterAll(print);

/** The built server, in a process of its own. */
async function serve(folder, errors) {
  const env = {
    PORT: '0',
    LEDGER_DATA: join(folder, 'data'),
    LEDGER_OPERATOR_KEY: OPERATOR_KEY,
    LEDGER_COMMANDS_PER_MINUTE: '0',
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

const rollOf = (game) => {
  const label = `Roll ${game.rolls++}`;
  return { type: 'roll', dice: '4d6kh3', label, note: `A note on ${label}` };
};

/** A foe comes, falls and goes. Its fall takes two appends, and a kill can come between them. */
function fightOf(game) {
  const step = game.fights++;
  const name = `Rat ${Math.floor(step / 3)}`;
  return [
    { type: 'add-foe', name, hp: 3 },
    { type: 'harm', targets: [name], amount: 3 },
    { type: 'remove-foe', foes: [name] },
  ][step % 3];
}

/** False if the server died before it answered. */
async function send({ url }, game, { key, body }) {
  const answer = await post(`${url}/v1/games/${game.id}/commands`, game.token, key, body).catch(() => undefined);
  if (!answer) return false;
  expect(answer.status, answer.body.detail).toBe(201);
  game.receipts.push(answer.body);
  count(answer.repeated ? 'unanswered and stored' : 'stored and acknowledged');
  return true;
}

async function writeUntilKilled(server, game, commandOf) {
  for (;;) {
    const command = { key: `Command ${game.sent++}`, body: commandOf(game) };
    if (!(await send(server, game, command))) return game.unanswered.push(command);
  }
}

/** The entries that seats sent are exactly those that were acknowledged, and each foe that fell is opened next. */
function expectAcknowledged(entries, from, receipts) {
  const acknowledged = receipts.map(({ entry }) => entry).sort((a, b) => a.seq - b.seq);
  expect(entries.map(({ seq }) => seq - from)).toEqual([...entries.keys()]);
  expect(entries.filter(({ seat }) => seat !== 0)).toEqual(acknowledged);
  const seqsOf = (type) => entries.filter(({ command }) => command.type === type).map(({ seq }) => seq);
  expect(seqsOf('open-foe')).toEqual(seqsOf('harm').map((seq) => seq + 1));
}

/** After a restart: the log has every acknowledged entry, and a repeat of each unanswered command leaves it there once. */
async function checkAndRepeat(server, game, killedAt) {
  for (const command of game.unanswered.splice(0)) {
    expect(await send(server, game, command)).toBe(true);
    count('unanswered at a kill');
  }
  const from = game.checked.entries;
  const { records } = await createClient({ url: server.url }).game(game.id).entries({ from, limit: 1000 });
  const entries = records.map(({ entry }) => entry);
  expectAcknowledged(entries, from, game.receipts.slice(game.checked.receipts));
  game.checked = { entries: from + entries.length, receipts: game.receipts.length };
  const cutOff = ({ command, at }, index) =>
    command.type === 'harm' && at < killedAt && entries[index + 1].at > killedAt;
  count('kills between a fall and its opening', entries.filter(cutOff).length);
}

test('a server that is killed under load loses nothing that it acknowledged', { timeout: 0 }, async () => {
  // Given a game of each ruleset in one data folder
  const folder = await mkdtemp(join(tmpdir(), 'kill-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const errors = [];
  let server = await serve(folder, errors);
  const games = [];
  for (const ruleset of Object.keys(MOVES)) {
    const settings = { name: 'Cut short', ruleset, rulebook: usualBook(ruleset) };
    const { body } = await post(`${server.url}/v1/games`, OPERATOR_KEY, ruleset, settings);
    games.push({
      ...body,
      sent: 0,
      rolls: 0,
      fights: 0,
      receipts: [],
      unanswered: [],
      checked: { entries: 1, receipts: 0 },
    });
  }
  const acknowledged = () => games.reduce((sum, { receipts }) => sum + receipts.length, 0);

  for (const seed of KILLS) {
    // When it is killed in the midst of many commands, and started again
    const goal = acknowledged() + seeded(seed).int(10, 150);
    const writers = games.flatMap((game) =>
      [rollOf, rollOf, fightOf].map((commandOf) => writeUntilKilled(server, game, commandOf)),
    );
    const stopped = Promise.race(writers).then(() => true);
    while (acknowledged() < goal) expect(await Promise.race([stopped, sleep(3, false)]), errors.join('')).toBe(false);
    expect(await server.kill()).toEqual([null, 'SIGKILL']);
    await Promise.all(writers);
    count('kills');
    const killedAt = new Date().toISOString();
    server = await serve(folder, errors);

    // Then
    for (const game of games) await checkAndRepeat(server, game, killedAt);
  }

  for (const game of games) {
    const links = game.receipts.map(({ link }) => link);
    const exported = await exportGame(createClient({ url: server.url }).game(game.id));
    expectAcknowledged(
      exported.records.slice(1).map(({ entry }) => entry),
      1,
      game.receipts,
    );
    const verdict = await audit(exported, { game: game.id, links });
    expect(verdict).toMatchObject({ verdict: 'verified', rolls: game.rolls });
  }
  expect(errors.join('')).toBe('');
});
