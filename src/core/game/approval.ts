import type { Command } from '../proof/entry.ts';
import { attempt, Refusal, refuse } from '../rules/refusal.ts';
import { type Sentence, say, seatName } from '../rules/sentence.ts';
import type { Prompt, Sender } from '../rules/table.ts';
import type { Context, GamePrompt, GameRule, Rules } from './contract.ts';
import { senderOf } from './senders.ts';
import type { GameState } from './state.ts';

type Request = { readonly command: Command };

const ruleOf = (rules: Rules, { type }: Command): GameRule => rules.commands.get(type)?.rule as GameRule;

export function needsApproval(state: GameState, rule: GameRule, command: Command, sender: Sender): boolean {
  if (!rule.approval || sender.role === 'gm') return false;
  const selfService = state.houseRules.selfService as readonly string[];
  return !selfService.includes(command.type) && (rule.approval.needed?.(state, command) ?? true);
}

/** "Ana asks for a night's rest" */
export function tellRequest(rules: Rules, seat: number, command: Command): Sentence {
  return say`${seatName(seat)} asks for ${ruleOf(rules, command).approval?.asks(command) ?? command.type}`;
}

/** Checks the waiting command again, as from the seat that asked: the game has moved on since. */
function recheck(state: GameState, prompt: Prompt<Request>, context: Context): [GameRule, unknown, Sender] {
  const rule = ruleOf(context.rules, prompt.data.command);
  const asker = senderOf(state, prompt.by as number);
  return [rule, rule.check(state, prompt.data.command, asker, context), asker];
}

export const approve: GamePrompt<Request> = {
  kind: 'approve',
  options: ['no', 'yes'],
  for: 'gm',
  urgency: 'request',
  text: (prompt, rules) => say`${tellRequest(rules, prompt.by as number, prompt.data.command)}. Approve?`,
  check(state, prompt, _answer, _sender, context) {
    const result = attempt(() => recheck(state, prompt, context));
    if (!(result instanceof Refusal)) return;
    // As it stands, such a refusal would read as a fault of the GM who answers.
    if (result.kind !== 'rules' || result.code === 'unknown-seat') {
      refuse('request-lapsed', `That request can no longer be granted, so answer no. ${result.message}`);
    }
    throw result;
  },
  run(move, prompt, { choice }) {
    if (choice === 'no') return;
    const [rule, plan, asker] = recheck(move.table, prompt, move);
    rule.run(move.as(asker), plan);
  },
  odds(state, prompt, { choice }, context) {
    if (choice === 'no') return undefined;
    const [rule, plan] = recheck(state, prompt, context);
    return rule.odds?.(plan, state, context);
  },
};
