import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { createClient } from '../../src/client/client.ts';

/** The built command line, run as a process. */

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** A folder to run commands in, removed with its processes after the file. Call it at the file's top level. */
export function terminal() {
  const folder = mkdtempSync(join(tmpdir(), 'cli-'));
  const started = [];
  const servers = [];
  afterAll(async () => {
    for (const { child } of started) child.kill('SIGTERM');
    await Promise.all(started.map(({ ended }) => ended));
    for (const server of servers) server.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
  });

  /** Nothing of the user's own settings reaches the process. */
  const start = (args, { env = {}, input = '', stdout = 'pipe' } = {}) => {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd: folder,
      env: { PATH: process.env.PATH, TMPDIR: folder, PORT: '0', AWS_EC2_METADATA_DISABLED: 'true', ...env },
      stdio: ['pipe', stdout, 'pipe'],
    });
    const said = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name]?.setEncoding('utf8').on('data', (text) => (said[name] += text));
    child.stdin.on('error', () => {}).end(input);
    const ended = once(child, 'close').then(([status]) => ({ status, ...said }));
    started.push({ child, ended });
    return { child, said, ended };
  };

  const run = (args, options) => start(args, options).ended;

  const json = async (args, options) => {
    const result = await run([...args, '--json'], options);
    return { ...result, json: JSON.parse(result.stdout) };
  };

  const serve = async (env = {}) => {
    const { child, said, ended } = start(['serve'], { env });
    await new Promise((resolve, reject) => {
      child.stdout.on('data', () => said.stdout.includes('Ctrl-C') && resolve());
      ended.then(({ stderr }) => reject(new Error(stderr)));
    });
    const url = /^Listening on (\S+)$/m.exec(said.stdout)[1];
    const key = env.LEDGER_OPERATOR_KEY ?? /^Operator key: (\w+)$/m.exec(said.stdout)?.[1];
    const stop = (signal = 'SIGTERM') => child.kill(signal) && ended;
    return { url, key, stop, banner: said.stdout, client: createClient({ url, token: key, retries: 0 }) };
  };

  /** A server of the test's own on loopback. `seen` collects its requests. */
  const standIn = async (handle) => {
    const seen = [];
    const server = createServer((request, response) => {
      seen.push(request);
      handle(request, response);
    });
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return { url: `http://127.0.0.1:${server.address().port}`, seen };
  };

  return { folder, path: (name) => join(folder, name), start, run, json, serve, standIn };
}

export const ROLL = { type: 'roll', dice: '2d6' };

export async function gameOn({ client }, settings = {}) {
  const created = await client.createGame({ name: 'A test', ruleset: 'spirit', ...settings });
  return { ...created, gm: client.game(created.id, created.token) };
}
