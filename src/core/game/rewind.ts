import { sameJson } from '../proof/bytes.ts';
import { recordedCup } from '../proof/dice.ts';
import { diceOf, type Entry } from '../proof/entry.ts';
import type { Event } from '../rules/contract.ts';
import { edition } from '../rules/editions.ts';
import { attempt, Refusal } from '../rules/refusal.ts';
import type { GameRule, Rules } from './contract.ts';
import type { CoreEvent } from './events.ts';
import { applyEntry } from './evolve.ts';
import { execute } from './execute.ts';
import { lift } from './lift.ts';
import type { GameState } from './state.ts';

/** The command of entry 0 is in no table of commands, and is no play. */
export const concernOf = (rules: Rules, { command }: Entry): NonNullable<GameRule['concerns']> =>
  command.type === 'create-game' ? 'record' : (rules.commands.get(command.type)?.rule.concerns ?? 'play');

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
  const decided = attempt(() => execute(rules, state, command, { seat, via, now, dice: dice.roll }));
  if (decided instanceof Refusal || !sameJson(dice.drawn, diceOf(entry))) return undefined;
  return sameJson(results(decided.events, seq), results(entry.events, seq)) ? decided.state : undefined;
}

/**
 * Plays entries again, each by its own edition, as if `target` and those that are voided in `now` had never been.
 * Skipping or reversing their events would not do: a rest that was cut short by a cap gives more, or less, once an
 * earlier cost is gone.
 */
export function playWithout(
  rules: Rules,
  before: GameState,
  entries: readonly Entry[],
  now: GameState,
  target: number,
): { readonly table: GameState; readonly dependents: number[] } {
  const voided = { ...now.voided, [target]: now.seq + 1 };
  // Open disputes count against a seat's requests, but are not play: no entry depends on another through them.
  let table: GameState = { ...before, disputes: [], voided };
  const dependents: number[] = [];
  for (const entry of entries) {
    table = lift({ ...table, seq: entry.seq - 1 }, entry.v);
    const concern = concernOf(rules, entry);
    if (concern === 'seats') table = applyEntry(table, entry);
    if (concern !== 'play' || voided[entry.seq]) continue;
    const own = edition(now).roundsOutliveVoids && rules.commands.get(entry.command.type)?.rule.playAgain;
    const next = (own || playAgain)(rules, table, entry);
    if (next) table = next;
    else {
      dependents.push(entry.seq);
      voided[entry.seq] = now.seq + 1;
    }
  }
  return { table: lift({ ...table, seq: now.seq }, now.v), dependents };
}
