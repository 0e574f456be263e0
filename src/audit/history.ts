import type { Earlier } from '../core/game/contract.ts';
import { earlierNeeded } from '../core/game/decide.ts';
import { applyEntry } from '../core/game/evolve.ts';
import { BEFORE_CREATION, type GameState } from '../core/game/state.ts';
import type { Command, Entry } from '../core/proof/entry.ts';

/** States share most of their parts, so keeping one in 64 is cheap, and any other is at most 63 folds away. */
const EVERY = 64;

/** A game held whole in memory, with any past state at hand. */
export interface History {
  readonly state: GameState;
  readonly entries: readonly Entry[];
  add(entry: Entry, after: GameState): void;
  stateBefore(seq: number): GameState;
  /** What a command needs in order to be decided as the entry after `state`. */
  earlierFor(state: GameState, command: Command): Earlier | undefined;
}

export function startHistory(): History {
  const entries: Entry[] = [];
  const kept: GameState[] = [];
  let state = BEFORE_CREATION;

  const stateBefore = (seq: number): GameState => {
    const mark = Math.floor(seq / EVERY);
    return entries.slice(mark * EVERY, seq).reduce(applyEntry, kept[mark] ?? state);
  };

  return {
    get state(): GameState {
      return state;
    },
    entries,
    stateBefore,
    add(entry, after) {
      if (entries.length % EVERY === 0) kept.push(state);
      entries.push(entry);
      state = after;
    },
    earlierFor(before, command) {
      const need = earlierNeeded(before, command);
      // The command is not validated yet, and may name an entry such as -1.
      if (!need || !entries[need.from]) return undefined;
      return {
        entries: entries.slice(need.from, need.to + 1),
        before: need.before ? stateBefore(need.from) : undefined,
      };
    },
  };
}
