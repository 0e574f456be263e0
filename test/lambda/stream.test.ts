import { describe, expect, it } from 'vitest';
import { streamReader } from '../../src/lambda/stream.ts';
import { testDatabase, testOptions } from '../support/service.ts';

const database = await testDatabase();

const put = (game, seq) =>
  database.store.ledger.append(game, { seq, entry: '{}', pin: 'pin', nodes: [], nonce: new Uint8Array(8) });

const record = (game, seq) => ({
  dynamodb: { Keys: { game: { S: game }, seq: { N: String(seq) } }, SequenceNumber: `${game}${seq}` },
});

function reader(...others) {
  const woken = [];
  const { logged, options } = testOptions(database);
  const noting = { name: 'noting', catchUp: async (...given) => woken.push(given) };
  return { woken, logged, read: streamReader(database.store, [...others, noting], options.log) };
}

describe('a batch of stream records', () => {
  it('wakes the projectors once for each game, with its highest seq', async () => {
    await Promise.all([put('a', 0), put('b', 0)]);
    const { read, woken } = reader();

    await read([record('a', 9), record('b', 1), record('a', 10), record('a', 9)]);

    expect(woken.sort()).toEqual([
      ['a', 10],
      ['b', 1],
    ]);
  });

  it('leaves a game alone while it is being restored, and then has all of it projected', async () => {
    const { read, woken } = reader();
    await put('c', 5);
    expect([await read([record('c', 5)]), woken]).toEqual([{ batchItemFailures: [] }, []]);

    await put('c', 0);
    await read([record('c', 0)]);

    expect(woken).toEqual([['c', undefined]]);
  });

  it('goes to the other projectors when one fails, and is reported and logged', async () => {
    await put('d', 0);
    const { read, woken, logged } = reader({ name: 'broken', catchUp: () => Promise.reject(new Error('No.')) });

    const result = await read([record('d', 1)]);

    expect([result, woken]).toEqual([{ batchItemFailures: [{ itemIdentifier: 'd1' }] }, [['d', 1]]]);
    expect(logged).toMatchObject([{ level: 'error', details: { projector: 'broken' } }]);
  });
});
