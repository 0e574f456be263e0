import * as z from 'zod';
import { visibilitySchema } from '../core/game/events.ts';
import { collect } from '../store/pages.ts';
import type { Store } from '../store/store.ts';
import { entryOf } from './head.ts';

/** The list of games: one row in `ops` for each, under a key that no game can have. */
const DIRECTORY = 'games';

/** Comes before entry 0 is put, so that no game is ever missing from the list. A row may thus have no game. */
export const enlist = (store: Store, game: string): Promise<void> =>
  store.ops.put(DIRECTORY, { name: game, value: null });

export const delist = (store: Store, game: string): Promise<void> => store.ops.delete(DIRECTORY, game);

/** The id of every game, and of any whose creation failed midway. */
export async function* gameIds(store: Store): AsyncGenerator<string> {
  for await (const rows of store.ops.list(DIRECTORY)) yield* rows.map(({ name }) => name);
}

export const gameListing = z.object({
  id: z.string(),
  name: z.string(),
  ruleset: z.string(),
  visibility: visibilitySchema,
  createdAt: z.string(),
});

export type GameListing = z.infer<typeof gameListing>;

/** Up to 100 games, in the order of their ids. `next` is the `from` of the page after. */
export async function listGames(
  store: Store,
  from: string | undefined,
  limit: number,
): Promise<{ games: GameListing[]; next: string | null }> {
  const ids = (await collect(store.ops.list(DIRECTORY, { from, limit: limit + 1 }))).map(({ name }) => name);
  const items = await store.ledger.get(ids.slice(0, limit).map((game) => ({ game, seq: 0 })));
  const games = items
    .flatMap((item) => (item ? entryOf(item) : []))
    .map(({ game, at, command }) => gameListing.parse({ ...command, id: game, createdAt: at }));
  return { games, next: ids[limit] ?? null };
}
