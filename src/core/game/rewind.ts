import { sameJson } from '../proof/bytes.ts';
import { recordedCup } from '../proof/dice.ts';
import { diceOf, type Entry } from '../proof/entry.ts';
import type { Event } from '../rules/contract.ts';
import { attempt, Refusal } from '../rules/refusal.ts';
import type { Rules } from './contract.ts';
import type { CoreEvent } from './events.ts';
import { applyEntry } from './evolve.ts';
import { execute } from './execute.ts';
import type { GameState } from './state.ts';

/** These never rewind. Play needs to know of seats; the others do not touch it. */
const SEATING: readonly string[] = ['add-seat', 'reset-seat', 'remove-seat'];
const ABOUT_THE_RECORD: readonly string[] = ['create-game', 'dispute', 'rule', 'reveal', 'redact', 'void'];

/** Whether an entry is of the kind that can be voided. */
export const isPlay = ({ command: { type } }: Entry): boolean =>
  !SEATING.includes(type) && !ABOUT_THE_RECORD.includes(type);

/** Events that only keep count. An entry does not depend on another through these. */
const RUNNING_TOTALS: readonly string[] = ['changed', 'flagged', 'round-started'];

/** An older prompt that an entry only hands on may have had its deadline renewed by a void, which no replay repeats. */
function undated(event: Event, seq: number): object {
  const { type, prompt } = event as Extract<CoreEvent, { type: 'prompt-opened' }>;
  return type === 'prompt-opened' && prompt.entry !== seq
    ? { type, prompt: { ...prompt, deadline: undefined } }
    : event;
}

const results = (events: readonly Event[], seq: number): object[] =>
  events.filter(({ type }) => !RUNNING_TOTALS.includes(type)).map((event) => undated(event, seq));

/** The state after deciding an entry again with its own dice, unless it is now refused or comes out otherwise. */
function playAgain(rules: Rules, state: GameState, entry: Entry): GameState | undefined {
  const { seq, seat, via, at: now, command } = entry;
  const dice = recordedCup(diceOf(entry));
  const before = { ...state, seq: seq - 1 };
  const decided = attempt(() => execute(rules, before, command, { seat, via, now, dice: dice.roll }));
  if (decided instanceof Refusal || !sameJson(dice.drawn, diceOf(entry))) return undefined;
  return sameJson(results(decided.events, seq), results(entry.events, seq)) ? decided.state : undefined;
}

/**
 * Plays entries again as if those that are `gone` had never been. Skipping or reversing their events would not do:
 * a rest that was cut short by a cap gives more, or less, once an earlier cost is gone.
 */
export function playWithout(
  rules: Rules,
  before: GameState,
  entries: readonly Entry[],
  gone: (seq: number) => boolean,
): { readonly table: GameState; readonly dependents: number[] } {
  // Open disputes count against a seat's requests, but are not play: no entry depends on another through them.
  let table: GameState = { ...before, disputes: [] };
  const dependents: number[] = [];
  for (const entry of entries) {
    if (SEATING.includes(entry.command.type)) table = applyEntry(table, entry);
    if (!isPlay(entry) || gone(entry.seq)) continue;
    const next = playAgain(rules, table, entry);
    if (next) table = next;
    else dependents.push(entry.seq);
  }
  return { table, dependents };
}
