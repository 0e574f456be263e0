import { NEIGHBOUR_REACH, type Replay, replayEntry } from '../audit/replay.ts';
import { applyEntry } from '../game/evolve.ts';
import type { GameState } from '../game/state.ts';
import { type Format, MARKUPS } from '../narrate/markup.ts';
import { type Quoted, snippetOf } from '../narrate/snippet.ts';
import { fromHex } from '../proof/bytes.ts';
import type { Entry } from '../proof/entry.ts';
import { LIMITS } from '../rules/limits.ts';
import type { Item } from '../store/items.ts';
import { type Credential, PUBLIC, type Visit, visit } from './access.ts';
import { loadEarlier } from './earlier.ts';
import { isGameId } from './games.ts';
import { entryOf } from './head.ts';
import type { Ledger } from './ledger.ts';
import { type Loaded, load } from './load.ts';
import { present, type RecordView } from './present.ts';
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

export interface Replayed {
  readonly moment: Moment;
  readonly record: RecordView;
  readonly replay: Replay;
}

export async function replayAt(ledger: Ledger, id: string, credential: Credential, seq: number): Promise<Replayed> {
  const moment = await visitAt(ledger, id, credential, seq, NEIGHBOUR_REACH);
  const { game, item, entry, before, nearby } = moment;
  const replay = await replayEntry({
    game: id,
    diceKey: game.origin.diceKey,
    genesis: fromHex(game.origin.genesis),
    before,
    entry,
    earlier: await loadEarlier(ledger, game, before, entry.command),
    nearby,
    latest: game.state,
  });
  return { moment, record: present(ledger, moment, item, entry), replay };
}

/** A snippet is for pasting, so it holds what the public may see, whoever asks for it. */
export function snippetFor(ledger: Ledger, moments: readonly [Moment, ...Moment[]], format: Format): string {
  const [{ game }] = moments;
  const quoted = moments.map(({ item, entry, after }): Quoted => {
    const { link, note } = present(ledger, { game, viewer: PUBLIC }, item, entry);
    return { entry, link, note: note?.text, after };
  });
  return snippetOf(quoted, game.state, MARKUPS[format]);
}

/** Several entries of a game that is being visited, oldest first. */
export function momentsAt(ledger: Ledger, visited: Visit, seqs: readonly number[]): Promise<Moment[]> {
  const wanted = [...new Set(seqs)].sort((a, b) => a - b);
  return Promise.all(wanted.map(async (seq) => momentOf(visited, seq, await around(ledger, visited.game.id, seq, 0))));
}
