import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { gameIds } from '../ledger/directory.ts';
import { entryOf } from '../ledger/head.ts';
import type { TableNames } from '../store/dynamodb/store.ts';
import type { Item } from '../store/items.ts';
import type { Store } from '../store/store.ts';
import { OperatorError } from './operator-error.ts';

/** What an operator's commands work on: a data folder, or a stack on AWS. */
export interface Deployment {
  readonly client: DynamoDBClient;
  readonly tables: TableNames;
  readonly store: Store;
  /** Asked for only by the commands that need it. */
  masterKey(): Promise<string>;
}

export interface GameSummary {
  readonly id: string;
  readonly name: string;
  readonly entries: number;
}

const nameIn = (first: Item): string => String(entryOf(first).command.name);

/** One more than the highest seq stored for a game, whole or not. */
export async function storedSize({ ledger }: Store, game: string): Promise<number> {
  for await (const [last] of ledger.read(game, 0, undefined, { descending: true })) if (last) return last.seq + 1;
  return 0;
}

/** Undefined if the game has no entry 0: it never was, or is half restored or half purged. */
export async function findGame(store: Store, id: string): Promise<GameSummary | undefined> {
  const [first] = await store.ledger.get([{ game: id, seq: 0 }]);
  return first && { id, name: nameIn(first), entries: await storedSize(store, id) };
}

export const noSuchGame = (id: string): OperatorError => new OperatorError(`There is no game ${id} here.`);

/** The games named, which must all exist, or with none named, every game. */
export async function* chooseGames(store: Store, named: readonly string[]): AsyncGenerator<GameSummary> {
  for await (const id of named.length > 0 ? new Set(named) : gameIds(store)) {
    const game = await findGame(store, id);
    if (game) yield game;
    else if (named.length > 0) throw noSuchGame(id);
  }
}
