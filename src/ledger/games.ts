import { EventEmitter, once } from 'node:events';
import { LRUCache } from 'lru-cache';
import { rulesOf } from '../core/game/rules.ts';
import { fromHex } from '../core/proof/bytes.ts';
import { signCheckpoint } from '../core/proof/checkpoint.ts';
import { rootOf } from '../core/proof/tree.ts';
import { catalogueSize } from '../core/rules/catalogue.ts';
import type { Item } from '../store/items.ts';
import { collect } from '../store/pages.ts';
import type { Store } from '../store/store.ts';
import { advance, EMPTY, type Head, vouchedFor } from './head.ts';
import { type GameKeys, gameKeys } from './keys.ts';
import { load } from './load.ts';
import { noSuchGame } from './problem.ts';
import { unwrapSecret } from './secrets.ts';
import { SNAPSHOT_EVERY } from './snapshots.ts';

/** A game as of one entry, with its keys. It never changes: appending makes a new one. */
export interface Game extends Head {
  readonly id: string;
  readonly keys: GameKeys;
}

export interface Games {
  /** The game as this process last saw it, which may be behind the ledger. */
  cached(id: string): Game | undefined;
  /** The game as it is now: one request if it is cached, and two if not. */
  current(id: string): Promise<Game>;
  /** The game as it is now, and the item that followed `known`, in the one request. */
  since(known: Game): Promise<{ readonly game: Game; readonly next?: Item }>;
  /** Takes note of a game whose last entry is known to be stored. */
  remember(game: Game): void;
  /** Resolves when this process learns of an entry after `seq`, or at the signal. */
  heard(id: string, seq: number, signal: AbortSignal): Promise<unknown>;
}

export const isGameId = (id: string): boolean => /^[0-9a-f]{32}$/.test(id);

/** A guess at the memory that cached games take, and its bound. */
const CACHE_BYTES = 96_000_000;

function weigh({ state }: Game): number {
  const catalogue = catalogueSize(state, rulesOf(state).ruleset.sheet.catalogue.field);
  return (
    20_000 +
    10 * state.seq +
    1000 * state.seats.length +
    2000 * (state.casters.length + state.foes.length + state.prompts.length + catalogue)
  );
}

/** A cached game that is further behind than this is quicker to load from a snapshot. */
const CATCH_UP = 4 * SNAPSHOT_EVERY;

export function openGames(store: Store, masterKey: string): Games {
  const cache = new LRUCache<string, Game>({ maxSize: CACHE_BYTES, sizeCalculation: weigh });

  const news = new EventEmitter().setMaxListeners(0);

  const remember = (game: Game): void => {
    const { state, keyIndex } = cache.peek(game.id) ?? EMPTY;
    const knowsMore = game.state.seq === state.seq && game.keyIndex.left < keyIndex.left;
    if (game.state.seq > state.seq || knowsMore) cache.set(game.id, game);
    if (game.state.seq > state.seq) news.emit(game.id);
  };

  const loaded = async (id: string): Promise<Game> => {
    const { head } = await load(store, id);
    if (head === EMPTY) throw noSuchGame();
    return { ...head, id, keys: gameKeys(unwrapSecret(masterKey, id, fromHex(head.origin.wrapped))) };
  };

  const since: Games['since'] = async (known) => {
    const { id, state } = known;
    const items = await collect(store.ledger.read(id, state.seq + 1, state.seq + CATCH_UP));
    const game =
      items.length < CATCH_UP
        ? vouchedFor({ ...known, ...items.reduce<Head>(advance, known) }, items.at(-1))
        : await loaded(id);
    remember(game);
    return { game, next: items[0] };
  };

  return {
    remember,
    since,
    heard: async (id, seq, signal) =>
      (cache.peek(id)?.state.seq ?? seq) > seq || once(news, id, { signal }).catch(() => undefined),
    cached: (id) => cache.get(id),
    async current(id) {
      if (!isGameId(id)) throw noSuchGame();
      const known = cache.get(id);
      if (known) return (await since(known)).game;
      const game = await loaded(id);
      remember(game);
      return game;
    },
  };
}

/** Call it only on a game that is stored: a signed head from a lost race would be real evidence of a fork. */
export const checkpointOf = ({ id, state, frontier, keys }: Game): string =>
  signCheckpoint(id, { size: state.seq + 1, root: rootOf(frontier) }, keys.log);
