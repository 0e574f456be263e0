import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import type { Store } from '../store.ts';
import { ledgerTable } from './ledger-table.ts';
import { disposable, rowTable } from './rows.ts';

export type TableNames = Readonly<Record<keyof Store, string>>;

/** Every table's partition key is the string `game`. These are their sort keys. */
export const SORT_KEYS = {
  ledger: { name: 'seq', type: 'N' },
  views: { name: 'name', type: 'S' },
  ops: { name: 'name', type: 'S' },
} as const;

export const openStore = (client: DynamoDBClient, names: TableNames): Store => ({
  ledger: ledgerTable(client, names.ledger),
  views: disposable(rowTable(client, names.views)),
  ops: rowTable(client, names.ops),
});
