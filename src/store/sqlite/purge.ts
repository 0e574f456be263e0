import type { Connection } from './connection.ts';

/** Deletes a game's entries, all or none, and gives their number. No server imports this. */
export async function deleteEntries(connection: Connection, game: string): Promise<number> {
  const [, deleted] = await connection.write([
    ['INSERT INTO purging (game) VALUES (?)', [game]],
    ['DELETE FROM ledger WHERE game = ?', [game]],
    ['DELETE FROM purging'],
  ]);
  return deleted as number;
}
