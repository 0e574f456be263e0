import { afterAll, expect } from 'vitest';
import { createClient } from '../../src/client/client.ts';
import { exportGame } from '../../src/client/export.ts';
import { createService } from '../../src/local/service.ts';
import { usualBook } from './books.ts';
import { openDatabase } from './databases.ts';

/** The real app on a real store, called in process. */

export const OPERATOR_KEY = 'operator-key-for-tests';
export const MASTER_KEY = 'a-master-key-for-tests-of-enough-length';
export const PUBLIC_URL = 'http://127.0.0.1:8787';
export const ASSETS = new URL('../../dist/assets/', import.meta.url);

/** These files count the SDK's calls, or step into them. */
const ON_DYNAMODB = /(ledger.(budgets|races|snapshots)|api.(errors|idempotency)|e2e.disputes)\.test\.ts$/;

const usualAdapter = () =>
  ON_DYNAMODB.test(expect.getState().testPath) ? 'dynamodb' : process.env.LEDGER_TEST_STORE || 'sqlite';

/** A database for the whole test file. Call it at the file's top level. */
export async function testDatabase(adapter = usualAdapter()) {
  const database = await openDatabase(adapter);
  const services = [];
  afterAll(async () => {
    await Promise.all(services.map((service) => service.stop()));
    await database.close();
  });
  return { ...database, services };
}

/** The request that each method of the port is on DynamoDB. */
const REQUESTS = {
  ledger: { append: 'PutItem', read: 'Query', get: 'BatchGetItem' },
  rows: { get: 'GetItem', list: 'Query', put: 'PutItem', replace: 'PutItem', delete: 'DeleteItem' },
};

/** A store that lists its requests in `calls`: on DynamoDB each call of its own SDK `client`, else each of the port. */
export function countingStore(database) {
  const calls = [];
  if (database.adapter !== 'dynamodb') {
    const counted = ([name, table]) => {
      const methods = Object.entries(REQUESTS[name] ?? REQUESTS.rows).map(([method, request]) => [
        method,
        (...args) => calls.push(request) && table[method](...args),
      ]);
      return [name, Object.fromEntries(methods)];
    };
    return { calls, store: Object.fromEntries(Object.entries(database.store).map(counted)) };
  }
  const { client, store } = database.connect();
  client.middlewareStack.add(
    (next, { commandName }) =>
      (args) => {
        calls.push(commandName.replace(/Command$/, ''));
        return next(args);
      },
    { step: 'initialize' },
  );
  return { client, calls, store };
}

/** What an app is given, with the defaults of tests. `logged` collects its log. */
export function testOptions(database, options = {}) {
  const logged = [];
  const log = {
    info: (message, details) => logged.push({ level: 'info', message, details }),
    error: (message, error, details) => logged.push({ level: 'error', message, error, details }),
  };
  return {
    logged,
    options: {
      store: database.store,
      masterKey: MASTER_KEY,
      operatorKey: OPERATOR_KEY,
      publicUrl: PUBLIC_URL,
      commandsPerMinute: 0,
      allowPrivateWebhooks: true,
      now: () => new Date(),
      assets: ASSETS,
      log,
      ...options,
    },
  };
}

/** Ways to call an app: `request` gives status, headers and body; `client` is the typed client, which throws. */
export function callers(app) {
  const request = async (method, path, { token, body, headers = {} } = {}) => {
    const raw = typeof body === 'string' || body instanceof Uint8Array;
    const response = await app.request(path, {
      method,
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
      body: raw || body === undefined ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const json = /json/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, text, body: json ? JSON.parse(text) : undefined };
  };
  const client = createClient({ url: PUBLIC_URL, retries: 0, fetch: (url, init) => app.request(url, init) });
  return { request, client };
}

/** One app instance, with its own cache and projectors. Several can share a database. */
export function startService(database, overrides = {}) {
  const { options, logged } = testOptions(database, overrides);
  const service = createService(options);
  database.services.push(service);
  return { ...service, ...callers(service.app), logged };
}

/** A new game. `gm` and each player (by name, in `seats`) is a typed game client with its `token` and `seat`. */
export async function newGame(service, ruleset = 'spirit', { players = ['Ana', 'Bo'], key, ...settings } = {}) {
  const { status, body: created } = await service.request('POST', '/v1/games', {
    token: OPERATOR_KEY,
    headers: key ? { 'Idempotency-Key': key } : {},
    body: { name: 'A test', ruleset, rulebook: usualBook(ruleset), ...settings },
  });
  if (status !== 201) throw new Error(created.detail);
  const { id } = created;
  const seated = (seat, token) => ({ ...service.client.game(id, token), seat, token });
  const gm = seated(1, created.token);
  const seats = {};
  for (const name of players) {
    const { seat, token } = await gm.send({ type: 'add-seat', name });
    seats[name] = seated(seat, token);
  }
  return { id, path: `/v1/games/${id}`, gm, seats, anyone: service.client.game(id), export: () => exportGame(gm) };
}
