import { applyEntry } from '../core/game/evolve.ts';
import { rulesOf } from '../core/game/rules.ts';
import { findCaster } from '../core/rules/table.ts';
import type { Game } from '../ledger/games.ts';
import { entryOf } from '../ledger/head.ts';
import { load } from '../ledger/load.ts';
import { pacer } from '../ledger/pace.ts';
import type { Store } from '../store/store.ts';

/** The entries in one chart. They cost a snapshot and one query of about 200 KB, however long the game. */
export const WINDOW = 256;

export interface PoolLine {
  readonly label: string;
  /** Its first value in the window, and then each change. */
  readonly points: { readonly seq: number; readonly value: number }[];
  readonly max?: number;
}

export interface PoolHistory {
  readonly caster: string;
  readonly from: number;
  readonly to: number;
  readonly lines: readonly PoolLine[];
}

/** A caster's pools as they stood after each entry of the window that ends at `to`. */
export async function poolHistory(store: Store, game: Game, caster: string, to: number): Promise<PoolHistory> {
  const from = Math.max(0, to - WINDOW + 1);
  const { head, later } = await load(store, game.id, { at: from - 1, through: to });
  const { pools } = rulesOf(game.state).ruleset.sheet;
  const lines = new Map<string, PoolLine>();
  let { state } = head;
  const pace = pacer();
  for (const item of later) {
    await pace();
    state = applyEntry(state, entryOf(item));
    const sheet = findCaster(state, caster)?.sheet;
    for (const { field, label, value, max } of sheet ? pools(sheet) : []) {
      const line = lines.get(field) ?? { label, points: [] };
      if (line.points.at(-1)?.value !== value) line.points.push({ seq: item.seq, value });
      lines.set(field, { ...line, max });
    }
  }
  return { caster, from, to, lines: [...lines.values()] };
}
