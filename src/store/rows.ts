import { randomBytes } from 'node:crypto';
import { DeleteItemCommand, type DynamoDBClient, GetItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { type Attributes, conditional, queryPages } from './pages.ts';

/** A JSON value, and perhaps some bytes, under a game and a name. */
export interface Row<T = unknown> {
  readonly name: string;
  readonly value: T;
  readonly bytes?: Uint8Array;
  /** New at every write: give it to `replace`. */
  readonly tag: string;
}

export type NewRow<T = unknown> = Omit<Row<T>, 'tag'>;

export interface RowRange {
  /** Only names that start with this. Names are ASCII. */
  readonly prefix?: string;
  /** The first and last of them wanted, without the prefix. */
  readonly from?: string;
  readonly to?: string;
  readonly descending?: boolean;
  readonly limit?: number;
}

/** The `views` and `ops` tables. Every read is consistent. */
export interface RowTable {
  get<T>(game: string, name: string): Promise<Row<T> | undefined>;
  list<T>(game: string, range?: RowRange): AsyncIterable<readonly Row<T>[]>;
  put(game: string, row: NewRow): Promise<void>;
  /**
   * Writes only if the row still has `tag`, or with no tag, is absent. Gives the row as written, or undefined if
   * another writer came first. A write that the SDK repeats counts as the one write that it is.
   */
  replace<T>(game: string, row: NewRow<T>, tag: string | undefined): Promise<Row<T> | undefined>;
  delete(game: string, name: string): Promise<void>;
}

const keyOf = (game: string, name: string): Attributes => ({ game: { S: game }, name: { S: name } });
const newTag = (): string => randomBytes(9).toString('base64url');

function toAttributes(game: string, { name, value, bytes, tag }: Row): Attributes {
  const attributes = { ...keyOf(game, name), value: { S: JSON.stringify(value) }, tag: { S: tag } };
  return bytes ? { ...attributes, bytes: { B: bytes } } : attributes;
}

function fromAttributes<T>({ name, value, bytes, tag }: Attributes): Row<T> {
  return { name: name?.S as string, value: JSON.parse(value?.S ?? 'null'), bytes: bytes?.B, tag: tag?.S as string };
}

export function rowTable(client: DynamoDBClient, TableName: string): RowTable {
  return {
    async get<T>(game: string, name: string) {
      const { Item } = await client.send(
        new GetItemCommand({ TableName, Key: keyOf(game, name), ConsistentRead: true }),
      );
      return Item && fromAttributes<T>(Item);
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
      for await (const page of queryPages(client, query, limit)) yield page.map((item) => fromAttributes<T>(item));
    },

    async put(game, row) {
      await client.send(new PutItemCommand({ TableName, Item: toAttributes(game, { ...row, tag: newTag() }) }));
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
      await client.send(new DeleteItemCommand({ TableName, Key: keyOf(game, name) }));
    },
  };
}

/** Deletes every row of a game. */
export async function clearRows(table: RowTable, game: string): Promise<void> {
  for await (const rows of table.list(game)) {
    for (const { name } of rows) await table.delete(game, name);
  }
}
