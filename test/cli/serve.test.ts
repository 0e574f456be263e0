import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { gameOn, ROLL, terminal } from '../support/cli.ts';
import { OLD_GAME, scratchFolders } from '../support/folders.ts';

const { folder, path, run, json, serve, standIn } = terminal();
const { oldFolder } = scratchFolders();
const ONE_LINE = /^error: [^\n]+\n$/;

it('prints, on a first start, a key, links that open and a curl line that rolls', async () => {
  const server = await serve({ LEDGER_DATA: 'first' });

  expect((await server.client.listGames()).games).toHaveLength(1);
  const links = [...server.banner.matchAll(/^ {2}[^:']+: +(http\S+)$/gm)].map(([, link]) => link);
  expect(links).toHaveLength(4);
  for (const link of links) expect((await fetch(link)).status, link).toBe(200);
  const curl = /^ {2}(curl .+)$/m.exec(server.banner)[1];
  const answer = execSync(curl, { env: { PATH: process.env.PATH }, stdio: 'pipe' });
  expect(JSON.parse(answer).entry.roll.dice).toHaveLength(2);
  expect(statSync(path('first/keys.json')).mode & 0o777).toBe(0o600);
  expect(await server.stop('SIGINT')).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(folder).filter((name) => name.startsWith('casting-ledger-'))).toEqual([]);
});

it.each(['SIGTERM', 'SIGKILL'])('has the same state after %s, a cast with no dice included', async (signal) => {
  const before = await serve({ LEDGER_DATA: signal });
  const { id, token, gm } = await gameOn(before, { ruleset: 'defiant' });
  const spells = [{ name: 'Dewlight', tier: 0, paradigm: 'Tide' }];
  await gm.send({ type: 'add-caster', name: 'Tamsin', sheet: { magic: 3, paradigm: 'Tide', spells } });
  const { entry } = await gm.send({ type: 'cast', caster: 'Tamsin', spell: 'Dewlight' });
  const state = await gm.state();
  await before.stop(signal);

  const after = await serve({ LEDGER_DATA: signal });

  expect(entry.roll).toBeUndefined();
  expect((await after.client.game(id, token).entry(entry.seq)).entry).toEqual(entry);
  expect(await after.client.game(id, token).state()).toEqual(state);
  expect(after.banner).toContain('keys.json');
  expect(after.banner).not.toContain(before.key);
  expect(after.banner).not.toContain('sample');
  await after.stop();
});

it('refuses, in one line, a folder or a port that another server has', async () => {
  const server = await serve({ LEDGER_DATA: 'busy' });

  const sameFolder = await run(['serve'], { env: { LEDGER_DATA: 'busy' } });
  const samePort = await run(['serve'], { env: { LEDGER_DATA: 'other', PORT: new URL(server.url).port } });

  expect(sameFolder).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/^error: Another .*\n$/) });
  expect(samePort).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/^error: Port \d+ is taken.*\n$/) });
  expect(existsSync(path('other'))).toBe(false);
  await server.stop();

  const keys = readFileSync(path('busy/keys.json'));
  rmSync(path('busy/keys.json'));
  expect((await run(['serve'], { env: { LEDGER_DATA: 'busy' } })).stderr).toMatch(/keys.json is missing/);
  writeFileSync(path('busy/keys.json'), keys.subarray(0, 20));
  expect((await run(['serve'], { env: { LEDGER_DATA: 'busy' } })).stderr).toMatch(/keys.json is not JSON/);
});

it('migrates a folder of release 1.0.0 at its first start, says so once, and keeps a daily copy', async () => {
  const LEDGER_DATA = oldFolder();
  const first = await serve({ LEDGER_DATA });
  const { entry } = await first.client.game(OLD_GAME.id, OLD_GAME.tokens[1]).send(ROLL);
  const copies = /^Daily copies: the last 3 days, in (.+)$/m.exec(first.banner)[1];
  await vi.waitFor(() => expect(readdirSync(join(copies, readdirSync(copies)[0]))).toContain('keys.json'), 60_000);
  const { stderr } = await first.stop();

  const second = await serve({ LEDGER_DATA });

  expect(stderr).toMatch(/^Moved 1 game with \d+ entries to .*\nThe old files are in .*tables-1\.0\.0\..*\n$/);
  expect(first.banner).not.toContain('sample');
  expect((await second.client.game(OLD_GAME.id).entry(entry.seq)).entry).toEqual(entry);
  expect(await second.stop()).toMatchObject({ status: 0, stderr: '' });
});

it.each([
  ['LEDGER_DAILY_COPIES', 'a few'],
  ['PORT', 'eighty'],
  ['LEDGER_PUBLIC_URL', 'dice.example.org'],
  ['LEDGER_DATA', 'a-file/data'],
])('names %s when it is %s', async (name, value) => {
  writeFileSync(path('a-file'), '');

  const { status, stderr } = await run(['serve'], { env: { [name]: value } });

  expect(status).toBe(2);
  expect(stderr).toMatch(ONE_LINE);
  expect(stderr).toContain(name);
});

it('starts whatever the user’s AWS settings and the rate limit are, and calls no endpoint of theirs', async () => {
  const theirs = await standIn((_, response) => response.writeHead(500).end());

  const server = await serve({
    LEDGER_DATA: 'aws',
    LEDGER_COMMANDS_PER_MINUTE: '1',
    LEDGER_OPERATOR_KEY: 'a-key-of-my-own',
    AWS_ENDPOINT_URL: theirs.url,
    AWS_ENDPOINT_URL_DYNAMODB: theirs.url,
    AWS_EC2_METADATA_SERVICE_ENDPOINT: theirs.url,
    AWS_EC2_METADATA_DISABLED: 'false',
    AWS_DEFAULTS_MODE: 'auto',
    AWS_PROFILE: 'nobody',
    AWS_USE_FIPS_ENDPOINT: 'true',
    AWS_ENABLE_ENDPOINT_DISCOVERY: 'true',
    AWS_ACCOUNT_ID_ENDPOINT_MODE: 'required',
    AWS_MAX_ATTEMPTS: 'many',
  });

  expect((await server.client.listGames()).games).toHaveLength(1);
  expect(server.banner).not.toContain('a-key-of-my-own');
  expect(await server.stop()).toMatchObject({ status: 0, stderr: '' });
  expect(theirs.seen).toEqual([]);
});

it('demonstrates each ruleset, catches each forgery, and leaves no folder', async () => {
  const { status, stderr, json: shown } = await json(['demo']);

  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(shown.games.map(({ ruleset }) => ruleset)).toEqual(['spirit', 'totem', 'defiant', 'custom']);
  for (const { verdict, replay, forgery } of shown.games) {
    expect(verdict.verdict).toBe('verified');
    expect(forgery.verdict).toMatchObject({ verdict: 'tampered', check: 'dice', seq: replay.seq });
  }
  expect(readdirSync(folder).filter((name) => name.includes('demo'))).toEqual([]);
  expect(existsSync(path('.ledger'))).toBe(false);
});

it('demonstrates one ruleset in words, and lists them for a name that it lacks', async () => {
  const [one, none] = [await run(['demo', 'Spirit']), await run(['demo', 'chess'])];

  expect(one.stdout).toMatch(/Firebolt.*Fireball.*step by step.*\nverified: .*\ntampered at entry \d+/s);
  expect(none).toMatchObject({ status: 2, stderr: expect.stringContaining('spirit, totem, defiant') });
});
