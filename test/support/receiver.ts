import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { createApp } from '../../src/http/app.ts';
import { runJob } from '../../src/jobs/run-job.ts';
import { jobProjector } from '../../src/jobs/schedule.ts';
import { keepingAgenda } from '../../src/ledger/agenda.ts';
import { openLedger } from '../../src/ledger/ledger.ts';
import { callers, newGame, testOptions } from './service.ts';

/** Webhook receivers on loopback, and an app whose jobs a test runs by hand. */

export const HOUR = 3_600_000;

export const eventually = (check) => vi.waitFor(check, { timeout: 100_000, interval: 10 });

/**
 * Lives for one test. `receiver.answer(request, response)` gives a status, or `[status, headers, body]`; or nothing, to
 * leave the response to itself.
 */
export async function startReceiver(answer = () => 204) {
  const receiver = { answer, requests: [], connections: 0, seqs: () => receiver.requests.map(({ seq }) => seq) };
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming).catch(() => undefined);
    if (raw === undefined) return;
    const body = JSON.parse(raw);
    const request = { url: incoming.url, headers: incoming.headers, raw, body, seq: body.data?.entry?.seq };
    receiver.requests.push(request);
    const [status, headers, content] = [await receiver.answer(request, response)].flat();
    if (status) response.writeHead(status, headers).end(content);
  });
  server.on('connection', () => receiver.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return Object.assign(receiver, { port, url: `http://127.0.0.1:${port}/hook` });
}

/** A clock that stands still until it is moved. */
export function testClock() {
  let time = Date.now();
  return {
    now: () => new Date(time),
    advance(ms) {
      time += ms;
    },
  };
}

/** A game's webhook routes, called as its GM. */
export function webhooksOf({ request }, game) {
  const call = (method, path, options) =>
    request(method, `${game.path}/webhooks${path}`, { token: game.gm.token, ...options });
  return {
    call,
    add: async (url, more) => (await call('POST', '', { body: { url, ...more } })).body,
    get: async ({ id }) => (await call('GET', `/${id}`)).body,
    attempts: async ({ id }) => (await call('GET', `/${id}/attempts`)).body.attempts,
    act: async ({ id }, action, body) => (await call('POST', `/${id}/${action}`, { body })).body,
  };
}

/**
 * A game of three entries on an app with a queue like SQS: `queue` drops no duplicate, and nothing runs by itself.
 * `run` gives a job to a worker with a cache of its own.
 */
export async function queuedGame(database, { settings, ...overrides } = {}) {
  const clock = testClock();
  const { options, logged } = testOptions(database, { now: clock.now, ...overrides });
  const queue = [];
  const jobs = { send: async (job) => void queue.push(job) };
  const app = callers(createApp({ ...options, ledger: keepingAgenda(openLedger(options)), jobs }));
  const game = await newGame(app, 'spirit', settings);
  const projector = jobProjector(options.store, jobs, clock.now);
  const project = () => projector.catchUp(game.id);
  const run = (job, more) => runJob({ ...options, ledger: keepingAgenda(openLedger(options)), jobs, ...more }, job);
  return {
    ...game,
    hooks: webhooksOf(app, game),
    clock,
    queue,
    logged,
    options,
    project,
    run,
    async roll(count = 1) {
      for (let made = 0; made < count; made++) await game.gm.send({ type: 'roll', dice: 'd6' });
    },
    /** Projects, then runs each queued job once. Those that are not finished stay, and their waits are given in ms. */
    async work(more) {
      await project();
      const waits = [];
      for (const job of queue.splice(0)) {
        const { againAt } = await run(job, more);
        if (!againAt) continue;
        queue.push(job);
        waits.push(againAt - clock.now());
      }
      return waits;
    },
  };
}

/** A queued game with one endpoint, whose first entry will be 3. */
export async function hookedGame(database, answer, more) {
  const receiver = await startReceiver(answer);
  const game = await queuedGame(database);
  return { receiver, game, hooks: game.hooks, hook: await game.hooks.add(receiver.url, more) };
}

/** Leaves the next request unanswered until `release` is given a status. */
export function holdNext(receiver) {
  const { answer } = receiver;
  const held = {};
  receiver.answer = () => {
    receiver.answer = answer;
    return new Promise((resolve) => Object.assign(held, { release: resolve }));
  };
  return {
    arrived: () => eventually(() => expect(held.release).toBeDefined()),
    release: (status) => held.release(status),
  };
}
