import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { SORT_KEYS } from '../../../src/store/dynamodb/store.ts';

/** An unreliable way to DynamoDB. It sits under the SDK, whose own parsing and retries therefore run. */

/** What an empty first page gives as its last key. No item comes before the first, so no real key would do. */
const START = { game: { S: 'before the first item' } };

const answer = (statusCode, body) => ({
  response: {
    statusCode,
    headers: { 'content-type': 'application/x-amz-json-1.0' },
    body: Buffer.from(JSON.stringify(body)),
  },
});
const failure = (status, name) => answer(status, { __type: `com.amazonaws.dynamodb.v20120810#${name}`, message: name });
const dropped = (code) => Promise.reject(Object.assign(new Error(code), { code }));

async function read(reply) {
  const { statusCode, body } = (await reply).response;
  return { status: statusCode, body: JSON.parse(await text(body)) };
}

/** A put that takes effect, and whose sender is told `instead`. One that its condition refuses is answered as usual. */
const afterPut =
  (instead) =>
  async ({ send, fired }) => {
    const { status, body } = await read(send());
    if (status !== 200) return answer(status, body);
    fired();
    return instead();
  };

const unsent =
  (instead) =>
  ({ fired }) => {
    fired();
    return instead();
  };

const isPut = ({ operation }) => operation === 'PutItem';
const isQuery = ({ operation }) => operation === 'Query';

/** Each is `[applies, inject]`. `inject` calls `fired` only if it did change what happened. */
const FAULTS = {
  'answer lost after a put': [isPut, afterPut(() => dropped('ECONNRESET'))],
  '500 after a put': [isPut, afterPut(() => failure(500, 'InternalServerError'))],
  'put lands after its timeout': [
    isPut,
    ({ send, fired, random, later }) => {
      fired();
      later(sleep(random.int(0, 15)).then(() => read(send())));
      return dropped('ETIMEDOUT');
    },
  ],
  throttled: [() => true, unsent(() => failure(400, 'ProvisionedThroughputExceededException'))],
  '500': [() => true, unsent(() => failure(500, 'InternalServerError'))],
  'empty page': [
    isQuery,
    ({ input, fired }) => {
      fired();
      return answer(200, { Items: [], Count: 0, LastEvaluatedKey: input.ExclusiveStartKey ?? START });
    },
  ],
  'short page': [
    isQuery,
    async ({ input, send, fired, random }) => {
      const { status, body } = await read(send());
      if (!(body.Items?.length > 1)) return answer(status, body);
      fired();
      const Items = body.Items.slice(0, random.int(1, body.Items.length - 1));
      const { name } = SORT_KEYS[input.TableName];
      const last = Items.at(-1);
      return answer(200, { Items, Count: Items.length, LastEvaluatedKey: { game: last.game, [name]: last[name] } });
    },
  ],
  'unprocessed keys': [
    ({ operation, input }) => operation === 'BatchGetItem' && input.RequestItems.ledger.Keys.length > 1,
    async ({ input, send, fired, random }) => {
      fired();
      const asked = input.RequestItems.ledger;
      const cut = random.int(1, asked.Keys.length - 1);
      const { body } = await read(send({ RequestItems: { ledger: { ...asked, Keys: asked.Keys.slice(cut) } } }));
      return answer(200, { ...body, UnprocessedKeys: { ledger: { ...asked, Keys: asked.Keys.slice(0, cut) } } });
    },
  ],
};

export const NETWORK_FAULTS = [...Object.keys(FAULTS), 'projector delayed'];

const isProjecting = (call) => call.input.TableName === 'views' && !isQuery(call);

/** Requests that are rare in a run get faults more often, so that every run has some. */
const isRare = (call) => call.operation === 'BatchGetItem' || (isPut(call) && call.input.TableName !== 'ledger');

/** The SDK's own strategy, less its waits. */
async function impatient(database, maxAttempts) {
  const standard = await database.client.config.retryStrategy();
  return new standard.constructor({ maxAttempts, backoff: { setDelayBase() {}, computeNextBackoffDelay: () => 0 } });
}

/** `openStore` gives a store whose requests meet a fault with the chance `rate`, until `calm`. */
export function faultyNetwork(database, random, rate, count) {
  const real = database.client.config.requestHandler;
  const underWay = [];
  let stormy = true;

  async function handle(request, options) {
    const sent = JSON.parse(new TextDecoder().decode(request.body));
    const fromStart = sent.ExclusiveStartKey?.game.S === START.game.S;
    const input = fromStart ? { ...sent, ExclusiveStartKey: undefined } : sent;
    const send = (changed = input) => {
      const body = JSON.stringify(changed);
      const headers = { ...request.headers, 'content-length': String(Buffer.byteLength(body)) };
      return real.handle({ ...request, headers, body }, options);
    };
    const call = { operation: request.headers['x-amz-target'].split('.')[1], input };
    count('store requests');
    if (stormy && isProjecting(call) && random.chance(0.5)) {
      count('fault: projector delayed');
      await sleep(random.int(5, 60));
    }
    if (!stormy || !random.chance(isRare(call) ? 0.6 : rate)) return send();
    const kind = random.pick(Object.keys(FAULTS).filter((name) => FAULTS[name][0](call)));
    const fired = () => count(`fault: ${kind}`);
    return FAULTS[kind][1]({ ...call, send, random, fired, later: (work) => underWay.push(work) });
  }

  return {
    async openStore() {
      const retryStrategy = await impatient(database, random.int(1, 4));
      return database.connect({ requestHandler: { handle }, retryStrategy }).store;
    },
    /** Ends the faults, and waits for the puts that are still on their way. */
    async calm() {
      stormy = false;
      await Promise.all(underWay);
    },
  };
}
