import { setTimeout as sleep } from 'node:timers/promises';
import { BatchGetItemCommand, type DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { StoreFailure } from '../errors.ts';
import type { Item } from '../items.ts';
import type { LedgerTable } from '../ledger-table.ts';
import { type Attributes, fromAttributes, toAttributes } from './attributes.ts';
import { conditional, failed, queryPages } from './requests.ts';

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
        if (attempt === BATCH_ATTEMPTS) throw new StoreFailure('Reads are being throttled.');
        if (attempt > 0) await sleep(Math.random() * 10 * 2 ** attempt);
        const batch = await client
          .send(new BatchGetItemCommand({ RequestItems: { [TableName]: { Keys, ConsistentRead: true } } }))
          .catch(failed);
        for (const item of batch.Responses?.[TableName] ?? []) {
          found.set(`${item.game?.S} ${item.seq?.N}`, fromAttributes(item));
        }
        Keys = batch.UnprocessedKeys?.[TableName]?.Keys ?? [];
      }
      return places.map(({ game, seq }) => found.get(`${game} ${seq}`));
    },
  };
}
