import { type AttributeValue, type DynamoDBClient, QueryCommand, type QueryInput } from '@aws-sdk/client-dynamodb';

export type Attributes = Record<string, AttributeValue>;

/** A consistent query, a page at a time, up to `limit` items. A page may be short or empty and still not be the last. */
export async function* queryPages(
  client: DynamoDBClient,
  query: QueryInput,
  limit = Infinity,
): AsyncGenerator<Attributes[]> {
  let start: Attributes | undefined;
  let left = limit;
  do {
    const Limit = Number.isFinite(left) ? left : undefined;
    const page = await client.send(
      new QueryCommand({ ...query, ConsistentRead: true, ExclusiveStartKey: start, Limit }),
    );
    const items = page.Items ?? [];
    if (items.length > 0) yield items;
    left -= items.length;
    start = page.LastEvaluatedKey;
  } while (start && left > 0);
}

export async function collect<T>(pages: AsyncIterable<readonly T[]>): Promise<T[]> {
  const all: T[][] = [];
  for await (const page of pages) all.push([...page]);
  return all.flat();
}

const named = (error: unknown, name: string): boolean => error instanceof Error && error.name === name;

export const isMissingTable = (error: unknown): boolean => named(error, 'ResourceNotFoundException');

/** Whether a conditional write happened. */
export async function conditional(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (named(error, 'ConditionalCheckFailedException')) return false;
    throw error;
  }
}

/** Whether an error came from the SDK, so that trying again later may work. */
export const isStoreFailure = (error: unknown): boolean => error instanceof Error && '$metadata' in error;
