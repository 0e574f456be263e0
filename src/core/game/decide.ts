import type { Command } from '../proof/entry.ts';
import type { Event } from '../rules/contract.ts';
import { LIMITS } from '../rules/limits.ts';
import { attempt, type Refusal, refuse } from '../rules/refusal.ts';
import { voidStart } from './commands/void.ts';
import { create } from './create.ts';
import { execute, type Occasion } from './execute.ts';
import { rulesOf } from './rules.ts';
import type { GameState } from './state.ts';

/** The limits of a game's length and of the clock. They are not asked again when a void decides entries anew. */
function admit(state: GameState, command: Command, { seat, now }: Occasion): void {
  const left = LIMITS.entries - state.seq - 1;
  if (left <= 0) refuse('game-full', `A game holds at most ${LIMITS.entries} entries. Start a new one.`);
  if (left <= LIMITS.entriesForGms && state.seats[seat - 1]?.role !== 'gm' && command.type !== 'reset-seat') {
    refuse('game-full', `This game is nearly full: its last ${LIMITS.entriesForGms} entries are kept for GMs.`);
  }
  const prompt = seat === 0 ? state.prompts.find(({ id }) => id === command.prompt) : undefined;
  if (prompt && (prompt.deadline === undefined || now < prompt.deadline)) {
    refuse('not-due', `Prompt ${prompt.id} has not reached a deadline.`);
  }
}

/** The events of a prepared command, or why it is refused. Pure: time and dice come from the occasion alone. */
export function decide(state: GameState, command: Command, occasion: Occasion): readonly Event[] | Refusal {
  return attempt(() => {
    if (state.seq < 0) return create(command, occasion.seat);
    admit(state, command, occasion);
    return execute(rulesOf(state.ruleset), state, command, occasion).events;
  });
}

/** Which entries a command must be given as `earlier`, and whether it needs the state before them. */
export function earlierNeeded(
  state: GameState,
  { type, entry }: Command,
): { readonly from: number; readonly to: number; readonly before: boolean } | undefined {
  if (typeof entry !== 'number' || entry > state.seq) return undefined;
  if (type === 'reveal' || type === 'redact') return { from: entry, to: entry, before: false };
  const from = type === 'void' ? attempt(() => voidStart(state, entry)) : undefined;
  return typeof from === 'number' ? { from, to: state.seq, before: true } : undefined;
}
