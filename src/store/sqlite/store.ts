import type { Store } from '../store.ts';
import type { Connection } from './connection.ts';
import { ledgerTable } from './ledger-table.ts';
import { rowTable } from './rows.ts';

export const openStore = (connection: Connection): Store => ({
  ledger: ledgerTable(connection),
  views: rowTable(connection, 'views'),
  ops: rowTable(connection, 'ops'),
});
