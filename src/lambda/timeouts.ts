import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';

/**
 * How long each attempt at a call may take. Discord gives up after 3 seconds, though the roll stands, so two stalls in
 * a row must leave time for the rest. The last is for a service that is slow and not stalled.
 */
const ATTEMPT_MS = [500, 800, 6000];

/** The SDK waits for ever by default. These also close the connection of an attempt that has been given up. */
export const CLIENT_CONFIG = {
  maxAttempts: ATTEMPT_MS.length,
  requestHandler: { connectionTimeout: 2000, requestTimeout: 6000, socketTimeout: 5900, throwOnRequestTimeout: true },
};

/** Has a client try a call again once an attempt, from connecting to the last byte, has had its time. */
export function impatient<Client extends { readonly middlewareStack: unknown }>(client: Client): Client {
  (client.middlewareStack as DynamoDBClient['middlewareStack']).addRelativeTo(
    <Args extends { request: unknown }, Result>(next: (args: Args) => Promise<Result>) =>
      (args: Args): Promise<Result> => {
        const { headers } = args.request as { headers: Record<string, string> };
        const ms = ATTEMPT_MS[Number(/attempt=(\d+)/.exec(headers['amz-sdk-request'] ?? '')?.[1]) - 1];
        return new Promise((resolve, reject) => {
          // The SDK retries an error of this name.
          const stalled = (): void =>
            reject(Object.assign(new Error(`No answer in ${ms} ms.`), { name: 'TimeoutError' }));
          const timer = setTimeout(stalled, ms);
          next(args)
            .then(resolve, reject)
            .finally(() => clearTimeout(timer));
        });
      },
    { relation: 'after', toMiddleware: 'retryMiddleware' },
  );
  return client;
}
