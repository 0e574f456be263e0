import type { GameState } from '../core/game/state.ts';
import { LIMITS } from '../core/rules/limits.ts';
import type { Prompt } from '../core/rules/table.ts';

type Timed = Prompt & { readonly deadline: string };

/** The open prompts whose time is running, soonest first. A nearly full game's last entries are not the clock's to use. */
export function timedPrompts({ seq, prompts, closed }: GameState): Timed[] {
  if (closed || LIMITS.entries - seq - 1 <= LIMITS.entriesForGms) return [];
  const timed = prompts.filter((prompt): prompt is Timed => prompt.deadline !== undefined);
  return timed.sort((a, b) => Date.parse(a.deadline) - Date.parse(b.deadline));
}

export const firstDue = (state: GameState): Timed | undefined => timedPrompts(state)[0];
