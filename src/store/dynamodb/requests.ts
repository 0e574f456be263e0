import { type DynamoDBClient, QueryCommand, type QueryInput } from '@aws-sdk/client-dynamodb';
import { StoreFailure } from '../errors.ts';
import type { Attributes } from './attributes.ts';

/** For `catch` on every request, so that no error of the SDK's gets out. */
export function failed(cause: Error): never {
  throw new StoreFailure(cause.message || cause.name, { cause });
}

export const isMissingTable = (error: unknown): boolean =>
  error instanceof StoreFailure && (error.cause as Error | undefined)?.name === 'ResourceNotFoundException';

/** Whether a conditional write happened. */
export const conditional = (write: Promise<unknown>): Promise<boolean> =>
  write.then(
    () => true,
    (error: Error) => (error.name === 'ConditionalCheckFailedException' ? false : failed(error)),
  );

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
    const page = await client
      .send(new QueryCommand({ ...query, ConsistentRead: true, ExclusiveStartKey: start, Limit }))
      .catch(failed);
    const items = page.Items ?? [];
    if (items.length > 0) yield items;
    left -= items.length;
    start = page.LastEvaluatedKey;
  } while (start && left > 0);
}
