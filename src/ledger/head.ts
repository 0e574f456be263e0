import { applyEntry } from '../core/game/evolve.ts';
import { BEFORE_CREATION, type GameState } from '../core/game/state.ts';
import { toHex, utf8 } from '../core/proof/bytes.ts';
import type { Entry } from '../core/proof/entry.ts';
import { VERSION } from '../core/proof/entry.ts';
import { appendLeaf, type Frontier, leafHash } from '../core/proof/tree.ts';
import type { Item } from '../store/items.ts';
import { type Activity, noteActivity } from './activity.ts';
import { Problem } from './problem.ts';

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

/** Every stored entry is read here, so no part of this server acts on one whose rules it does not know. */
export function entryOf(item: Item): Entry {
  const entry: Entry = JSON.parse(item.entry);
  if (entry.v <= VERSION) return entry;
  throw new Problem(503, 'server-outdated', 'A newer casting-ledger has written to this game. Upgrade this server.');
}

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
  return advanceTo(head, item, entry, appendLeaf(head.frontier, item.seq, leafHash(utf8(item.entry))).frontier);
}
