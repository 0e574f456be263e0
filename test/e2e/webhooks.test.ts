import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Webhook } from 'standardwebhooks';
import { expect, it, onTestFinished } from 'vitest';
import { seeded } from '../support/random-game.ts';
import { eventually, queuedGame, startReceiver, webhooksOf } from '../support/receiver.ts';
import { callers, newGame, OPERATOR_KEY, PUBLIC_URL, testDatabase } from '../support/service.ts';

const database = await testDatabase();
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs Node until the test ends. Resolves, with what `ready` captures, once its output matches. */
async function startNode(args, env, ready) {
  const child = spawn(process.execPath, args, { cwd: ROOT, env: { ...process.env, PORT: '0', ...env } });
  const started = { output: '', closed: once(child, 'close'), kill: () => child.kill('SIGKILL') };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk) => {
      started.output += chunk;
    });
  }
  onTestFinished(async () => {
    started.kill();
    await started.closed;
  });
  await eventually(() => expect(started.output).toMatch(ready));
  return Object.assign(started, { address: ready.exec(started.output)[1] });
}

it('delivers 500 entries in order to a receiver that fails a third of requests, through a kill -9', async () => {
  const data = await mkdtemp(join(tmpdir(), 'webhooks-'));
  onTestFinished(() => rm(data, { recursive: true, force: true }));
  const env = {
    LEDGER_DATA: data,
    LEDGER_OPERATOR_KEY: OPERATOR_KEY,
    LEDGER_ALLOW_PRIVATE_WEBHOOKS: 'true',
    LEDGER_COMMANDS_PER_MINUTE: '0',
  };
  const serve = () => startNode(['dist/cli.js', 'serve'], env, /Listening on (\S+)\s/);
  let server = await serve();
  const api = callers({ request: (url, init) => fetch(server.address + String(url).replace(PUBLIC_URL, ''), init) });
  const game = await newGame(api, 'spirit', { players: [] });
  const roll = async (count) => {
    for (let made = 0; made < count; made++) await game.gm.send({ type: 'roll', dice: '2d6' });
  };

  const random = seeded(6);
  const accepted = [];
  let failed = 0;
  let held = false;
  const receiver = await startReceiver(({ raw, headers, seq }) => {
    new Webhook(hook.secret).verify(raw, headers);
    // The first request for entry 250 gets no answer, so the server dies holding its lease, with a backlog.
    if (seq === 250 && !held) {
      held = true;
      return undefined;
    }
    if (random.chance(1 / 3)) {
      failed++;
      return [503, { 'Retry-After': '0' }];
    }
    accepted.push(seq);
    return 204;
  });
  const hook = await webhooksOf(api, game).add(receiver.url);

  await roll(260);
  await eventually(() => expect(held).toBe(true));
  server.kill();
  expect(await server.closed).toEqual([null, 'SIGKILL']);
  server = await serve();
  await eventually(() => expect(accepted.at(-1)).toBe(260));
  await roll(240);
  await eventually(() => expect(accepted.at(-1)).toBe(500));

  expect(accepted).toEqual(Array.from({ length: 500 }, (_, index) => index + 1));
  expect(failed / receiver.requests.length).toBeCloseTo(1 / 3, 1);
}, 300_000);

it('works with the receiver in the docs, which prints each entry once, even if that fails at first, and refuses a changed one', async () => {
  const [, code] = /```js\n(.*?)```/s.exec(await readFile(join(ROOT, 'docs/webhooks.md'), 'utf8'));
  const game = await queuedGame(database);
  // The docs' receiver needs its secret before it has a port, so the webhook points at a relay.
  const forward = async ({ raw, headers }) => {
    const signed = Object.entries(headers).filter(([name]) => name.startsWith('webhook-'));
    return (await fetch(`http://127.0.0.1:${bot.address}`, { method: 'POST', headers: signed, body: raw })).status;
  };
  const relay = await startReceiver(forward);
  const hook = await game.hooks.add(relay.url);
  const failOnce = `const { log } = console;
    let failed = false;
    console.log = (line) => {
      if (failed || !line.startsWith('#')) return log(line);
      failed = true;
      throw new Error('The forum is down.');
    };
    console.error = log;`;
  const bot = await startNode(
    ['--input-type=module', '-e', code + failOnce],
    { WEBHOOK_SECRET: hook.secret },
    /Port (\d+)\n/,
  );

  expect(await game.hooks.act(hook, 'ping')).toMatchObject({ ok: true });
  const first = await game.gm.send({ type: 'roll', dice: 'd6', label: 'Zoë 🔥' });
  game.clock.advance((await game.work())[0]);
  await game.work();
  expect(await game.hooks.attempts(hook)).toMatchObject([{ status: 204 }, { status: 500 }, { ok: true }]);
  const second = await game.gm.send({ type: 'roll', dice: 'd8' });
  await game.hooks.act(hook, 'resend', { from: 3 });
  await game.work();

  await eventually(() =>
    expect(bot.output).toBe(`Port ${bot.address}\nThe forum is down.\n#3 ${first.text}\n#4 ${second.text}\n`),
  );
  const last = relay.requests.at(-1);
  expect(await forward({ ...last, raw: last.raw.replace('"seq":4', '"seq":5') })).toBe(401);
});
