import * as z from 'zod';
import { LIMITS } from '../../rules/limits.ts';
import { refuse } from '../../rules/refusal.ts';
import { counted } from '../../rules/sentence.ts';
import type { Prompt } from '../../rules/table.ts';
import { defaultOf, followOrder, isOpen, settle } from '../answering.ts';
import { type GameMove, type GameRule, gameRule, type Rules } from '../contract.ts';
import { type CoreEvent, sceneKindSchema } from '../events.ts';
import { promptRule } from '../move.ts';
import type { GameState } from '../state.ts';

const settleField = z.boolean().describe('Answer any open reactions with their defaults.').optional();

function isReaction(rules: Rules, prompt: Prompt): boolean {
  const { urgency } = promptRule(rules, prompt);
  return urgency === 'reaction' || urgency === 'owed';
}

function checkReactions(rules: Rules, state: GameState, settling: boolean | undefined): void {
  const open = state.prompts.filter((prompt) => isReaction(rules, prompt));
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
function moveOn(move: GameMove, event: CoreEvent): void {
  const next = (): Prompt | undefined => move.table.prompts.find((prompt) => isReaction(move.rules, prompt));
  for (let prompt = next(); prompt; prompt = next()) {
    // A standing order for a prompt that has only now been opened still counts.
    if (prompt.entry === move.table.seq) followOrder(move, prompt);
    if (isOpen(move, prompt)) settle(move, prompt, { choice: defaultOf(prompt) }, 'settled');
  }
  const previous = move.table.scene;
  move.record(event);
  move.rules.ruleset.onTime?.(move, previous);
}

export const sceneCommands: Record<string, GameRule> = {
  'start-scene': gameRule({
    summary: 'End the current scene and start another.',
    who: 'gm',
    schema: z.strictObject({ kind: sceneKindSchema, settle: settleField }),
    check(state, command, _, { rules }) {
      checkReactions(rules, state, command.settle);
      return command.kind;
    },
    run: (move, kind) => moveOn(move, { type: 'scene-started', kind }),
  }),

  'next-round': gameRule({
    summary: 'Start the next round.',
    who: 'gm',
    schema: z.strictObject({ settle: settleField }),
    check(state, command, _, { rules }) {
      checkReactions(rules, state, command.settle);
      return state.scene.round + 1;
    },
    run: (move, round) => moveOn(move, { type: 'round-started', round }),
  }),
};
