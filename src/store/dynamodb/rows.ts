import { DeleteItemCommand, type DynamoDBClient, GetItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { newTag, type Row, type RowRange, type RowTable } from '../rows.ts';
import { type Attributes, rowOf } from './attributes.ts';
import { conditional, failed, isMissingTable, queryPages } from './requests.ts';

const keyOf = (game: string, name: string): Attributes => ({ game: { S: game }, name: { S: name } });

function toAttributes(game: string, { name, value, bytes, tag }: Row): Attributes {
  const attributes = { ...keyOf(game, name), value: { S: JSON.stringify(value) }, tag: { S: tag } };
  return bytes ? { ...attributes, bytes: { B: bytes } } : attributes;
}

export function rowTable(client: DynamoDBClient, TableName: string): RowTable {
  return {
    async get<T>(game: string, name: string) {
      const { Item } = await client
        .send(new GetItemCommand({ TableName, Key: keyOf(game, name), ConsistentRead: true }))
        .catch(failed);
      return Item && rowOf<T>(Item);
    },

    async *list<T>(game: string, { prefix = '', from = '', to = '\x7f', descending, limit }: RowRange = {}) {
      const query = {
        TableName,
        KeyConditionExpression: 'game = :game AND #name BETWEEN :from AND :to',
        ExpressionAttributeNames: { '#name': 'name' },
        // A key cannot be empty, and no name sorts before a space.
        ExpressionAttributeValues: {
          ':game': { S: game },
          ':from': { S: prefix + from || ' ' },
          ':to': { S: prefix + to },
        },
        ScanIndexForward: !descending,
      };
      for await (const page of queryPages(client, query, limit)) yield page.map((item) => rowOf<T>(item));
    },

    async put(game, row) {
      await client
        .send(new PutItemCommand({ TableName, Item: toAttributes(game, { ...row, tag: newTag() }) }))
        .catch(failed);
    },

    async replace(game, row, tag) {
      const written = { ...row, tag: newTag() };
      const put = new PutItemCommand({
        TableName,
        Item: toAttributes(game, written),
        ConditionExpression: `${tag === undefined ? 'attribute_not_exists(#tag)' : '#tag = :old'} OR #tag = :new`,
        ExpressionAttributeNames: { '#tag': 'tag' },
        ExpressionAttributeValues: { ':new': { S: written.tag }, ...(tag !== undefined && { ':old': { S: tag } }) },
      });
      return (await conditional(client.send(put))) ? written : undefined;
    },

    async delete(game, name) {
      await client.send(new DeleteItemCommand({ TableName, Key: keyOf(game, name) })).catch(failed);
    },
  };
}

/** A table that an operator may delete, since it can be made again: while it is gone, it reads as empty. */
export const disposable = (table: RowTable): RowTable => ({
  ...table,
  get: <T>(game: string, name: string) => table.get<T>(game, name).catch(unlessMissing),
  async *list<T>(game: string, range?: RowRange) {
    try {
      yield* table.list<T>(game, range);
    } catch (error) {
      unlessMissing(error);
    }
  },
});

function unlessMissing(error: unknown): undefined {
  if (!isMissingTable(error)) throw error;
}
