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
import { pacedMap } from './pace.ts';
import { noSuchEntry } from './problem.ts';
import { SNAPSHOT_EVERY } from './snapshots.ts';

/** One entry in its place in the game's history. */
export interface Moment extends Visit {
  readonly item: Item;
  readonly entry: Entry;
  readonly before: GameState;
  readonly after: GameState;
  /** The entries within the reach that was asked for, this one among them. */
  readonly nearby: readonly Entry[];
}

const between = ({ store }: Ledger, id: string, first: number, last: number): Promise<Loaded> =>
  load(store, id, { at: Math.max(0, first) - 1, through: last });

/** The moments of `seqs`, which rise, from one load that holds them all. */
async function momentsIn(visited: Visit, seqs: readonly number[], loaded: Loaded | undefined): Promise<Moment[]> {
  const last = visited.game.state.seq;
  const items = loaded?.later.filter(({ seq }) => seq <= last) ?? [];
  const absent = seqs.find((seq) => !items.some((item) => item.seq === seq));
  if (!loaded || absent !== undefined) throw noSuchEntry(absent as number, last);
  const nearby = await pacedMap(items, entryOf);
  let after = loaded.head.state;
  const wanted = nearby.filter(({ seq }) => seq <= (seqs.at(-1) as number));
  const moments = await pacedMap(wanted, (entry): Moment[] => {
    const before = after;
    after = applyEntry(before, entry);
    const item = items[nearby.indexOf(entry)] as Item;
    return seqs.includes(entry.seq) ? [{ ...visited, item, entry, before, after, nearby }] : [];
  });
  return moments.flat();
}

/** Reads the present and the past side by side, so that it takes two round trips however long the game. */
export async function visitAt(
  ledger: Ledger,
  id: string,
  credential: Credential,
  seq: number,
  reach: number = 0,
): Promise<Moment> {
  const past = isGameId(id) && seq < LIMITS.entries ? between(ledger, id, seq - reach, seq + reach) : undefined;
  const [visited, loaded] = await Promise.all([visit(ledger, id, credential), past]);
  return (await momentsIn(visited, [seq], loaded))[0] as Moment;
}

/** Several entries of a game that is being visited, oldest first. Those that follow one snapshot share a load. */
export async function momentsAt(ledger: Ledger, visited: Visit, seqs: readonly number[]): Promise<Moment[]> {
  const { id, state } = visited.game;
  const batches = new Map<number, number[]>();
  for (const seq of [...new Set(seqs)].sort((a, b) => a - b)) {
    if (seq > state.seq) throw noSuchEntry(seq, state.seq);
    const batch = Math.floor(seq / SNAPSHOT_EVERY);
    batches.set(batch, [...(batches.get(batch) ?? []), seq]);
  }
  const moments: Moment[] = [];
  // One after another, so that only one batch's items are held at a time.
  for (const own of batches.values()) {
    const found = await momentsIn(visited, own, await between(ledger, id, Math.min(...own), Math.max(...own)));
    moments.push(...found.map((moment) => ({ ...moment, nearby: [moment.entry] })));
  }
  return moments;
}
