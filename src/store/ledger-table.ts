import { setTimeout as sleep } from 'node:timers/promises';
import { BatchGetItemCommand, type DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { fromAttributes, type Item, toAttributes } from './items.ts';
import { type Attributes, conditional, queryPages } from './pages.ts';

export interface Place {
  readonly game: string;
  readonly seq: number;
}

/** The append-only table. It has no way to update or delete. Every read is consistent. */
export interface LedgerTable {
  /** Puts the item if its place is free. False if it is taken, perhaps by this same put, retried by the SDK. */
  append(game: string, item: Item): Promise<boolean>;
  /** The items from `from` to `to` inclusive, a page at a time. With `to` below `from` there are none. */
  read(game: string, from: number, to?: number, options?: { descending?: boolean }): AsyncIterable<readonly Item[]>;
  /** The items at up to 100 distinct places, in their order; undefined where there is none. */
  get(places: readonly Place[]): Promise<(Item | undefined)[]>;
}

const BATCH_ATTEMPTS = 8;

export function ledgerTable(client: DynamoDBClient, TableName: string): LedgerTable {
  return {
    append: (game, item) =>
      conditional(
        client.send(
          new PutItemCommand({
            TableName,
            Item: toAttributes(game, item),
            ConditionExpression: 'attribute_not_exists(seq)',
          }),
        ),
      ),

    async *read(game, from, to = Number.MAX_SAFE_INTEGER, { descending = false } = {}) {
      if (to < from) return;
      const pages = queryPages(client, {
        TableName,
        KeyConditionExpression: 'game = :game AND seq BETWEEN :from AND :to',
        ExpressionAttributeValues: { ':game': { S: game }, ':from': { N: String(from) }, ':to': { N: String(to) } },
        ScanIndexForward: !descending,
      });
      for await (const page of pages) yield page.map(fromAttributes);
    },

    async get(places) {
      const found = new Map<string, Item>();
      let Keys: Attributes[] = places.map(({ game, seq }) => ({ game: { S: game }, seq: { N: String(seq) } }));
      for (let attempt = 0; Keys.length > 0; attempt++) {
        if (attempt === BATCH_ATTEMPTS) throw Object.assign(new Error('Reads are being throttled.'), { $metadata: {} });
        if (attempt > 0) await sleep(Math.random() * 10 * 2 ** attempt);
        const batch = await client.send(
          new BatchGetItemCommand({ RequestItems: { [TableName]: { Keys, ConsistentRead: true } } }),
        );
        for (const item of batch.Responses?.[TableName] ?? []) {
          found.set(`${item.game?.S} ${item.seq?.N}`, fromAttributes(item));
        }
        Keys = batch.UnprocessedKeys?.[TableName]?.Keys ?? [];
      }
      return places.map(({ game, seq }) => found.get(`${game} ${seq}`));
    },
  };
}
