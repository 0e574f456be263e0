import { applyEntry } from '../core/game/evolve.ts';
import type { GameState } from '../core/game/state.ts';
import type { Entry } from '../core/proof/entry.ts';
import { LIMITS } from '../core/rules/limits.ts';
import type { Item } from '../store/items.ts';
import { type Credential, type Visit, visit } from './access.ts';
import { isGameId } from './games.ts';
import { entryOf } from './head.ts';
import type { Ledger } from './ledger.ts';
import { type Loaded, load } from './load.ts';
import { noSuchEntry } from './problem.ts';

/** One entry in its place in the game's history. */
export interface Moment extends Visit {
  readonly item: Item;
  readonly entry: Entry;
  readonly before: GameState;
  readonly after: GameState;
  /** The entries within the reach that was asked for, this one among them. */
  readonly nearby: readonly Entry[];
}

const around = ({ store }: Ledger, id: string, seq: number, reach: number): Promise<Loaded> | undefined =>
  isGameId(id) && seq < LIMITS.entries
    ? load(store, id, { at: Math.max(0, seq - reach) - 1, through: seq + reach })
    : undefined;

function momentOf(visited: Visit, seq: number, loaded: Loaded | undefined): Moment {
  const last = visited.game.state.seq;
  const item = loaded?.later.find((stored) => stored.seq === seq);
  if (!loaded || !item || seq > last) throw noSuchEntry(seq, last);
  const nearby = loaded.later.filter((stored) => stored.seq <= last).map(entryOf);
  const before = nearby.filter((other) => other.seq < seq).reduce(applyEntry, loaded.head.state);
  const entry = entryOf(item);
  return { ...visited, item, entry, before, after: applyEntry(before, entry), nearby };
}

/** Reads the present and the past side by side, so that it takes two round trips however long the game. */
export async function visitAt(
  ledger: Ledger,
  id: string,
  credential: Credential,
  seq: number,
  reach: number = 0,
): Promise<Moment> {
  const [visited, loaded] = await Promise.all([visit(ledger, id, credential), around(ledger, id, seq, reach)]);
  return momentOf(visited, seq, loaded);
}

/** Several entries of a game that is being visited, oldest first. */
export function momentsAt(ledger: Ledger, visited: Visit, seqs: readonly number[]): Promise<Moment[]> {
  const wanted = [...new Set(seqs)].sort((a, b) => a - b);
  return Promise.all(wanted.map(async (seq) => momentOf(visited, seq, await around(ledger, visited.game.id, seq, 0))));
}
