import * as z from 'zod';
import { LIMITS } from '../../rules/limits.ts';
import { refuse } from '../../rules/refusal.ts';
import { counted } from '../../rules/sentence.ts';
import type { Prompt } from '../../rules/table.ts';
import { defaultOf, followOrder, isOpen, settle } from '../answering.ts';
import { type GameRule, type GameTurn, gameRule, type Rulebook } from '../book.ts';
import { type CoreEvent, sceneKindSchema } from '../events.ts';
import type { GameState } from '../state.ts';
import { promptRule } from '../turn.ts';

const settleField = z.boolean().describe('Answer any open reactions with their defaults.').optional();

function isReaction(book: Rulebook, prompt: Prompt): boolean {
  const { urgency } = promptRule(book, prompt);
  return urgency === 'reaction' || urgency === 'owed';
}

function checkReactions(book: Rulebook, state: GameState, settling: boolean | undefined): void {
  const open = state.prompts.filter((prompt) => isReaction(book, prompt));
  const prompts = open.map(({ id }) => id);
  if (open.length > 0 && !settling) {
    const detail = `The table still waits for ${counted(open.length, 'reaction')}. Send settle: true to apply the defaults.`;
    refuse('reactions-open', detail, { prompts });
  }
  if (open.filter(({ owed }) => owed).length > LIMITS.settledChoices) {
    refuse('limit-reached', `At most ${LIMITS.settledChoices} choices about rolls can be settled at once.`);
  }
}

/** Settles every reaction, also those that a default opens in its turn, and then moves time on. */
function moveOn(turn: GameTurn, event: CoreEvent): void {
  const next = (): Prompt | undefined => turn.table.prompts.find((prompt) => isReaction(turn.book, prompt));
  for (let prompt = next(); prompt; prompt = next()) {
    // A standing order for a prompt that has only now been opened still counts.
    if (prompt.entry === turn.table.seq) followOrder(turn, prompt);
    if (isOpen(turn, prompt)) settle(turn, prompt, { choice: defaultOf(prompt) }, 'settled');
  }
  const previous = turn.table.scene;
  turn.record(event);
  turn.book.ruleset.onTime?.(turn, previous);
}

export const sceneCommands: Record<string, GameRule> = {
  'start-scene': gameRule({
    summary: 'End the current scene and start another.',
    who: 'gm',
    schema: z.strictObject({ kind: sceneKindSchema, settle: settleField }),
    check(state, command, _, { book }) {
      checkReactions(book, state, command.settle);
      return command.kind;
    },
    run: (turn, kind) => moveOn(turn, { type: 'scene-started', kind }),
  }),

  'next-round': gameRule({
    summary: 'Start the next round.',
    who: 'gm',
    schema: z.strictObject({ settle: settleField }),
    check(state, command, _, { book }) {
      checkReactions(book, state, command.settle);
      return state.scene.round + 1;
    },
    run: (turn, round) => moveOn(turn, { type: 'round-started', round }),
  }),
};
