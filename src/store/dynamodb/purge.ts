import { DeleteItemCommand, type DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { ledgerTable } from './ledger-table.ts';
import { failed } from './requests.ts';

/** One game's partition takes 1,000 writes a second, so more at once would only be throttled. */
const AT_ONCE = 25;

/**
 * Deletes a game's entries, and gives their number. No server imports this.
 * Entry 0 goes first, so that the game reads as absent from then on. The rest go from the end, so that what
 * an interruption leaves is like an interrupted restore, and either command can take it from there.
 */
export async function deleteEntries(client: DynamoDBClient, TableName: string, game: string): Promise<number> {
  const remove = (seq: number): Promise<unknown> =>
    client
      .send(new DeleteItemCommand({ TableName, Key: { game: { S: game }, seq: { N: String(seq) } } }))
      .catch(failed);
  const table = ledgerTable(client, TableName);
  const [first] = await table.get([{ game, seq: 0 }]);
  await remove(0);
  let count = first ? 1 : 0;
  for await (const page of table.read(game, 1, undefined, { descending: true })) {
    for (let start = 0; start < page.length; start += AT_ONCE) {
      await Promise.all(page.slice(start, start + AT_ONCE).map(({ seq }) => remove(seq)));
    }
    count += page.length;
  }
  return count;
}
