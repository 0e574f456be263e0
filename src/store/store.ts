import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { type LedgerTable, ledgerTable } from './ledger-table.ts';
import { type RowTable, rowTable } from './rows.ts';

export interface Store {
  /** One item for each accepted command. */
  readonly ledger: LedgerTable;
  /** Snapshots, tallies and cursors. Disposable: `rebuild` makes them again. */
  readonly views: RowTable;
  /** The list of games, webhook endpoints and Discord links. */
  readonly ops: RowTable;
}

export type TableNames = Readonly<Record<keyof Store, string>>;

/** Every table's partition key is the string `game`. These are their sort keys. */
export const SORT_KEYS = {
  ledger: { name: 'seq', type: 'N' },
  views: { name: 'name', type: 'S' },
  ops: { name: 'name', type: 'S' },
} as const;

export const openStore = (client: DynamoDBClient, names: TableNames): Store => ({
  ledger: ledgerTable(client, names.ledger),
  views: rowTable(client, names.views),
  ops: rowTable(client, names.ops),
});
