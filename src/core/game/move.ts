import type { Event, Question } from '../rules/contract.ts';
import { casterOf, type Fields, findCaster, type Prompt, type Sender } from '../rules/table.ts';
import type { Context, GameMove, GamePrompt, Rules } from './contract.ts';
import { deadlineFrom } from './deadlines.ts';
import { evolve } from './evolve.ts';
import { idMaker } from './ids.ts';
import { firstGm } from './senders.ts';
import { sheetChanges } from './sheet-changes.ts';
import type { GameState } from './state.ts';

export const promptRule = (rules: Rules, { kind }: { readonly kind: string }): GamePrompt =>
  rules.prompts.get(kind) as GamePrompt;

export interface MoveInHand {
  readonly move: GameMove;
  readonly events: readonly Event[];
  /** Prompts opened by `ask`, in order. It grows as the move goes on. */
  readonly asked: readonly Prompt[];
}

/** Starts the move that will be entry `before.seq + 1`. */
export function beginMove(
  before: GameState,
  first: Sender,
  context: Context,
  roll: GameMove['roll'],
  newId: GameMove['newId'] = idMaker(before.seq + 1),
): MoveInHand {
  let state: GameState = { ...before, seq: before.seq + 1, at: context.now };
  const events: Event[] = [];
  const asked: Prompt[] = [];

  const tell = (event: Event): void => {
    events.push(event);
    state = evolve(state, event);
  };
  const record: GameMove['record'] = tell;
  const sheet = (caster: string): Fields => casterOf(state, caster).sheet;

  const ask = (sender: Sender, rule: GamePrompt, question: Question<unknown>): void => {
    const owner = rule.for === 'gm' ? undefined : findCaster(state, question.caster)?.seat;
    const prompt = {
      id: newId('p'),
      kind: rule.kind,
      entry: state.seq,
      seat: question.seat ?? owner ?? firstGm(state),
      caster: question.caster,
      options: [...(question.options ?? rule.options)],
      data: question.data as Fields,
      by: rule.urgency === 'request' ? sender.seat : undefined,
      owed: rule.urgency === 'owed' || question.owed || undefined,
      deadline: deadlineFrom(state.houseRules, context.now),
    };
    asked.push(prompt);
    record({ type: 'prompt-opened', prompt });
  };

  const as = (sender: Sender): GameMove => ({
    ...context,
    get table(): GameState {
      return state;
    },
    sender,
    as,
    roll,
    newId,
    tell,
    record,
    sheet,
    set: (caster, fields) => sheetChanges(caster, sheet(caster), fields).forEach(tell),
    ask: (kind: { kind: string }, question: Question<unknown>) =>
      ask(sender, promptRule(context.rules, kind), question),
    close: (prompt) => record({ type: 'prompt-closed', prompt }),
  });

  return { move: as(first), events, asked };
}
