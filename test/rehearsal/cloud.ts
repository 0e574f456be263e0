import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { createClient } from '../../src/client/client.ts';
import { openStore } from '../../src/store/dynamodb/store.ts';
import { synthesiseStack } from '../support/stack.ts';
import { startFunction } from './function.ts';
import { fetchThrough } from './gateway.ts';
import { REGION, startMoto } from './moto.ts';
import { queuePoller, streamPoller } from './pollers.ts';
import { provision } from './provision.ts';

/** The one departure from the template's variables: the rehearsal's webhook receivers are on loopback. */
export const ON_LOOPBACK = { variables: { LEDGER_ALLOW_PRIVATE_WEBHOOKS: 'true' } };

/** The synthesised stack, running. Nothing follows an append until `settle` is called. `cleanUp` collects its undoing. */
export async function deploy(settings, cleanUp) {
  const moto = await startMoto();
  cleanUp.push(moto.stop);
  const stack = await synthesiseStack(settings);
  cleanUp.push(stack.remove);
  const clock = { aheadMs: 0, now: () => Date.now() + clock.aheadMs };
  const cloud = {
    stack,
    moto,
    clock,
    ...(await provision(moto, stack)),
    /** Every SDK call of every function, and every line that one wrote. */
    calls: [],
    logs: [],
    invocations: [],
    /** The calls that it covers fail, and those that it stalls are carried out and never answered. */
    outage: { covers: () => false, stalls: () => false },
    /** Moves the clock with the service up. Of the ticks on the way it leaves only the pulse that they would have. */
    async pass(ms) {
      clock.aheadMs += ms;
      const value = { at: new Date(clock.now()).toISOString(), outages: [] };
      await store.ops.put('service', { name: 'pulse', value });
    },
  };
  const { outputs } = cloud;
  const secret = async (SecretId) => (await moto.call('secrets', 'GetSecretValue', { SecretId })).SecretString;
  const keys = { operator: await secret(outputs.OperatorKeySecret), master: await secret(outputs.MasterKeySecret) };

  const start = async (construct, options) => {
    const started = await startFunction(cloud, construct, options);
    cleanUp.push(started.stop);
    return started;
  };

  const startApi = async (options) => {
    const { invoke } = await start('Api', options);
    const fetch = fetchThrough(invoke);
    return {
      fetch: (path, init) => fetch(outputs.Url + path, init),
      operator: createClient({ url: outputs.Url, token: keys.operator, fetch, retries: 0 }),
    };
  };

  const [api, projector, worker] = [
    await startApi(ON_LOOPBACK),
    await start('Projector'),
    await start('Worker', ON_LOOPBACK),
  ];
  const stream = await streamPoller(cloud);
  const queue = queuePoller(cloud);

  const project = async (records) => {
    for (let from = 0; from < records.length; from += stream.batchSize) {
      const { batchItemFailures } = await projector.invoke({ Records: records.slice(from, from + stream.batchSize) });
      if (batchItemFailures.length > 0) throw new Error(`The projector failed:\n${cloud.logs.slice(-5).join('\n')}`);
    }
  };

  /** Runs the projector and the worker until only jobs that wait are left. */
  const settle = async () => {
    do await project(await stream.take());
    while (await queue.runNext(worker));
  };

  const client = new DynamoDBClient({
    endpoint: moto.url,
    region: REGION,
    credentials: { accessKeyId: 'rehearsal', secretAccessKey: 'rehearsal' },
    defaultsMode: 'standard',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
  });
  cleanUp.push(() => client.destroy());
  const store = openStore(client, { ledger: outputs.LedgerTable, views: outputs.ViewsTable, ops: outputs.OpsTable });

  /** What no log line may hold. Scenes add to it. */
  const secrets = [keys.operator, keys.master];

  const newGame = async (more = {}) => {
    const { id, token } = await api.operator.createGame({ name: 'The Salt Road', ruleset: 'spirit', ...more });
    secrets.push(id, token);
    return { ...api.operator.game(id, token), token };
  };

  return {
    ...cloud,
    keys,
    secrets,
    newGame,
    store,
    api,
    projector,
    worker,
    stream,
    queue,
    start,
    startApi,
    project,
    settle,
  };
}
