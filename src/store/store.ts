import type { LedgerTable } from './ledger-table.ts';
import type { RowTable } from './rows.ts';

/**
 * The one port to storage, with `dynamodb/` and `sqlite/` behind it. A write has reached the disk when it resolves.
 * A call that fails throws a `StoreFailure` or a `StoreDamage`, and nothing else.
 */
export interface Store {
  /** One item for each accepted command. */
  readonly ledger: LedgerTable;
  /** Snapshots, tallies and cursors. Disposable: `rebuild` makes them again. */
  readonly views: RowTable;
  /** The list of games, webhook endpoints and Discord links. */
  readonly ops: RowTable;
}
