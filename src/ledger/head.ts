import { applyEntry } from '../core/game/evolve.ts';
import { BEFORE_CREATION, type GameState } from '../core/game/state.ts';
import { toHex, utf8 } from '../core/proof/bytes.ts';
import type { Entry } from '../core/proof/entry.ts';
import { VERSION } from '../core/proof/entry.ts';
import { appendLeaf, type Frontier, leafHash } from '../core/proof/tree.ts';
import type { Item } from '../store/items.ts';
import { type Activity, noteActivity } from './activity.ts';

/** What entry 0 fixes for good. */
export interface Origin {
  /** Entry 0's leaf hash, in hex. */
  readonly genesis: string;
  readonly diceKey: string;
  /** The game's secret as the master key wraps it, in hex. */
  readonly wrapped: string;
}

/** All that is needed to serve a game, or append to it, after entry `state.seq`. It holds no key. */
export interface Head {
  readonly state: GameState;
  readonly frontier: Frontier;
  readonly origin: Origin;
  /** By seat. */
  readonly activity: Readonly<Record<number, Activity>>;
}

export const EMPTY: Head = {
  state: BEFORE_CREATION,
  frontier: [],
  origin: { genesis: '', diceKey: '', wrapped: '' },
  activity: {},
};

export const entryOf = (item: Item): Entry => JSON.parse(item.entry);

/** The head after one more entry, whose leaf is in `frontier` already. */
export function advanceTo(head: Head, item: Item, entry: Entry, frontier: Frontier): Head {
  const origin =
    entry.keys && item.secret
      ? { genesis: toHex(frontier[0] as Uint8Array), diceKey: entry.keys.dice, wrapped: toHex(item.secret) }
      : head.origin;
  return {
    state: applyEntry(head.state, entry),
    frontier,
    origin,
    activity: noteActivity(head.activity, entry, item.key),
  };
}

export function advance(head: Head, item: Item): Head {
  const entry = entryOf(item);
  if (item.seq !== head.state.seq + 1) throw new Error(`The ledger has a gap before entry ${item.seq}.`);
  if (entry.v > VERSION) throw new Error(`Entry ${item.seq} was written by a newer version.`);
  return advanceTo(head, item, entry, appendLeaf(head.frontier, item.seq, leafHash(utf8(item.entry))).frontier);
}
