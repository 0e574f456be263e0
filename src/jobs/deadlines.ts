import { defaultOf } from '../core/game/answering.ts';
import type { GameState } from '../core/game/state.ts';
import { LIMITS } from '../core/rules/limits.ts';
import { Refusal } from '../core/rules/refusal.ts';
import type { Prompt } from '../core/rules/table.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { submit } from '../ledger/submit.ts';
import type { Job } from './jobs.ts';

type Timed = Prompt & { readonly deadline: string };

/** The open prompt that falls due first. A nearly full game has none: its last entries are not the clock's to use. */
export function firstDue({ seq, prompts }: GameState): Timed | undefined {
  if (LIMITS.entries - seq - 1 <= LIMITS.entriesForGms) return undefined;
  const timed = prompts.filter((prompt): prompt is Timed => prompt.deadline !== undefined);
  return timed.sort((a, b) => Date.parse(a.deadline) - Date.parse(b.deadline))[0];
}

/** What another entry, made since we looked, can cause: an answer, a void that set a new deadline, or a full game. */
const LOST_RACE: readonly string[] = ['prompt-closed', 'not-due', 'game-full'];

/**
 * Answers every overdue prompt with its default. The ledger takes one answer to a prompt, whoever else is racing.
 * A job waits for its own deadline `at` and for no later one, so it never lives longer than a prompt can.
 */
export async function settleDeadlines(
  ledger: Ledger,
  { game, at }: Extract<Job, { kind: 'deadline' }>,
  hasTime: () => boolean,
): Promise<Date | undefined> {
  while (hasTime()) {
    const { state } = await ledger.games.current(game);
    const prompt = firstDue(state);
    if (!prompt) return undefined;
    if (prompt.deadline > ledger.now().toISOString()) {
      return state.prompts.some(({ deadline }) => deadline === at) ? new Date(at) : undefined;
    }
    const body = { type: 'answer', prompt: prompt.id, choice: defaultOf(prompt) };
    await submit(ledger, { game, credential: { kind: 'clock' }, body }).catch((error: unknown) => {
      if (!(error instanceof Refusal && LOST_RACE.includes(error.code))) throw error;
    });
  }
  return ledger.now();
}
