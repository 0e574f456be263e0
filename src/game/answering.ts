import type { Answer } from '../rules/contract.ts';
import { attempt, Refusal } from '../rules/refusal.ts';
import { findCaster, type Prompt } from '../rules/table.ts';
import type { GameTurn } from './book.ts';
import type { CoreEvent } from './events.ts';
import { promptRule } from './turn.ts';

type How = Extract<CoreEvent, { type: 'answered' }>['how'];

export const defaultOf = (prompt: Prompt): string => prompt.options[0] as string;

export const isOpen = (turn: GameTurn, { id }: Prompt): boolean => turn.table.prompts.some((open) => open.id === id);

/** Closes a prompt with an answer that has been checked, and runs its rule. */
export function settle(turn: GameTurn, prompt: Prompt, answer: Answer, how: How): void {
  const rule = promptRule(turn.book, prompt);
  const { id, kind, seat } = prompt;
  const caster = rule.for === 'caster' ? prompt.caster : undefined;
  turn.record({ type: 'answered', prompt: id, kind, choice: answer.choice, seat, caster, how });
  rule.run(turn, prompt, answer);
}

/** Answers a new prompt by its caster's standing order. One that cannot be followed leaves the prompt open. */
export function followOrder(turn: GameTurn, prompt: Prompt): void {
  const rule = promptRule(turn.book, prompt);
  const caster = rule.orders && findCaster(turn.table, prompt.caster);
  const choice = caster?.orders[prompt.kind];
  if (!caster || choice === undefined || !prompt.options.includes(choice) || !isOpen(turn, prompt)) return;
  const check = (): void => rule.check?.(turn.table, prompt, { choice }, { seat: caster.seat, role: 'player' }, turn);
  if (choice === defaultOf(prompt) || !(attempt(check) instanceof Refusal)) {
    settle(turn, prompt, { choice }, 'standing-order');
  }
}
