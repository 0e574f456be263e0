import { expect, it } from 'vitest';
import { subscribe } from '../receiver.ts';

/** From one snapshot to the next, so that its share is in the average. */
const COMMANDS = 32;

const bytesOf = (item) =>
  Object.entries(item)
    .map(([name, { S, N, B }]) => name.length + (B ? Buffer.byteLength(B, 'base64') : Buffer.byteLength(S ?? N)))
    .reduce((a, b) => a + b, 0);

const sum = (list, of) => list.reduce((total, one) => total + of(one), 0);
const readUnits = (items) => Math.max(1, Math.ceil(sum(items, bytesOf) / 4096));

/** DynamoDB's rules: a write is billed by the started KB, failed or not, and a consistent read by the started 4 KB. */
const UNITS = {
  'dynamodb:PutItem': ({ input }) => ({ writes: Math.ceil(bytesOf(input.Item) / 1024) }),
  'dynamodb:Query': ({ output }) => ({ reads: readUnits(output.Items) }),
  'dynamodb:GetItem': ({ output }) => ({ reads: readUnits(output.Item ? [output.Item] : []) }),
  'dynamodb:BatchGetItem': ({ output }) => ({
    reads: Math.max(
      1,
      sum(Object.values(output.Responses).flat(), (item) => readUnits([item])),
    ),
  }),
};

export function costs(cloud) {
  /** What `act` uses, on average over `times` runs with the projector and the worker let run after each. */
  async function measure(times, act) {
    const [calls, invocations] = [cloud.calls.length, cloud.invocations.length];
    for (let index = 0; index < times; index++) {
      await act(index);
      await cloud.settle();
    }
    const made = cloud.calls.slice(calls);
    const units = made.map((call) => UNITS[call.action]?.(call) ?? {});
    const stored = made.filter(
      ({ action, status, input }) => action === 'dynamodb:PutItem' && status === 200 && !/Ops/.test(input.TableName),
    );
    const totals = {
      invocations: cloud.invocations.length - invocations,
      apiRequests: made.filter(({ by, action }) => by === 'Api' && action.startsWith('dynamodb:')).length,
      readUnits: sum(units, ({ reads = 0 }) => reads),
      writeUnits: sum(units, ({ writes = 0 }) => writes),
      jobs: made.filter(({ action }) => action === 'sqs:SendMessage').length,
      bytesKept: sum(stored, ({ input }) => bytesOf(input.Item)),
    };
    return Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, +(total / times).toFixed(1)]));
  }

  it('makes the invocations that the cost estimate counts for a command, a delivery and a page', async () => {
    const game = await cloud.newGame();
    const other = await cloud.startApi();
    const command = { type: 'roll', dice: '2d6+3', label: 'Climb', note: 'Hand over hand, up the rope. '.repeat(7) };
    let link = '';
    const send = async (client) => ({ link } = await client.send(command));
    await cloud.settle();

    const cached = await measure(COMMANDS, () => send(game));
    const inTurns = [other.operator.game(game.id, game.token), game];
    const stale = await measure(COMMANDS, (index) => send(inTurns[index % 2]));
    await subscribe(cloud, game);
    const delivered = await measure(COMMANDS, () => send(game));
    const paths = [link.slice(cloud.outputs.Url.length), `/g/${game.id}`];
    const page = await measure(2, async (index) => expect((await other.fetch(paths[index])).status).toBe(200));

    if (process.env.LEDGER_PRINT_COSTS) console.table({ cached, stale, delivered, page });
    expect(cached).toMatchObject({ invocations: 2, apiRequests: 1, jobs: 0 });
    expect(delivered).toMatchObject({ invocations: 3, jobs: 1 });
    expect(page).toMatchObject({ invocations: 1, writeUnits: 0 });
  });
}
