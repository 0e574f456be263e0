import type { Answer } from '../rules/contract.ts';
import { attempt, Refusal } from '../rules/refusal.ts';
import { findCaster, type Prompt } from '../rules/table.ts';
import type { GameMove } from './contract.ts';
import type { CoreEvent } from './events.ts';
import { promptRule } from './move.ts';

type How = Extract<CoreEvent, { type: 'answered' }>['how'];

export const defaultOf = (prompt: Prompt): string => prompt.options[0] as string;

export const isOpen = (move: GameMove, { id }: Prompt): boolean => move.table.prompts.some((open) => open.id === id);

/** Closes a prompt with an answer that has been checked, and runs its rule. */
export function settle(move: GameMove, prompt: Prompt, answer: Answer, how: How): void {
  const rule = promptRule(move.rules, prompt);
  const { id, kind, seat } = prompt;
  const caster = rule.for === 'caster' ? prompt.caster : undefined;
  move.record({ type: 'answered', prompt: id, kind, choice: answer.choice, seat, caster, how });
  rule.run(move, prompt, answer);
}

/** Answers a new prompt by its caster's standing order. One that cannot be followed leaves the prompt open. */
export function followOrder(move: GameMove, prompt: Prompt): void {
  const rule = promptRule(move.rules, prompt);
  const caster = rule.orders && findCaster(move.table, prompt.caster);
  const choice = caster?.orders[prompt.kind];
  if (!caster || choice === undefined || !prompt.options.includes(choice) || !isOpen(move, prompt)) return;
  const check = (): void => rule.check?.(move.table, prompt, { choice }, { seat: caster.seat, role: 'player' }, move);
  if (choice === defaultOf(prompt) || !(attempt(check) instanceof Refusal)) {
    settle(move, prompt, { choice }, 'standing-order');
  }
}
