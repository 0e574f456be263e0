import {
  CreateTableCommand,
  type DynamoDBClient,
  ListTablesCommand,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb';
import { SORT_KEYS, type TableNames } from './store.ts';

/** Makes the tables that are missing. On AWS the stack makes them instead. */
export async function createTables(client: DynamoDBClient, names: TableNames): Promise<void> {
  const { TableNames: present = [] } = await client.send(new ListTablesCommand({}));
  for (const [table, sort] of Object.entries(SORT_KEYS)) {
    const TableName = names[table as keyof TableNames];
    if (present.includes(TableName)) continue;
    await client.send(
      new CreateTableCommand({
        TableName,
        BillingMode: 'PAY_PER_REQUEST',
        AttributeDefinitions: [
          { AttributeName: 'game', AttributeType: 'S' },
          { AttributeName: sort.name, AttributeType: sort.type },
        ],
        KeySchema: [
          { AttributeName: 'game', KeyType: 'HASH' },
          { AttributeName: sort.name, KeyType: 'RANGE' },
        ],
      }),
    );
    await waitUntilTableExists({ client, minDelay: 0.005, maxDelay: 0.1, maxWaitTime: 30 }, { TableName });
  }
}
