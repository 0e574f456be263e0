import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import type { Entry } from '../core/proof/entry.ts';
import { casterName, isolate, type Sentence, say } from '../core/rules/sentence.ts';
import { type Caster, findCaster } from '../core/rules/table.ts';
import { type Markup, nameOfSeat, render } from './markup.ts';
import { castersChanged, storyOf } from './story.ts';
import { questionOf } from './views.ts';

export interface Quoted {
  readonly entry: Entry;
  readonly link: string;
  /** Left out if it was redacted. */
  readonly note?: string;
  /** The state just after the entry. */
  readonly after: GameState;
}

/** "Mira: Spirit 7/12, Momentum 2" */
function poolsOf(state: GameState, { id, sheet }: Caster): Sentence {
  const pools = rulesOf(state.ruleset).ruleset.sheet.pools(sheet);
  const amounts = pools.map(({ label, value, max }) => `${label} ${value}${max === undefined ? '' : `/${max}`}`);
  return say`${casterName(id)}: ${amounts.join(', ')}`;
}

/** What is left to the casters whom an entry is about. */
export function remainingAfter(entry: Entry, after: GameState): Sentence[] {
  const ids = new Set([entry.command.caster, ...castersChanged(entry)]);
  return [...ids].flatMap((id) => findCaster(after, String(id)) ?? []).map((caster) => poolsOf(after, caster));
}

/** What has since been done about an entry: "Voided in #20", "Disputed in #18, ruled to stand in #19". */
export function standingOf(latest: GameState, seq: number): string[] {
  const outcomes = { stands: 'ruled to stand', corrected: 'corrected', voided: 'closed' } as const;
  const disputes = latest.disputes
    .filter(({ entry }) => entry === seq)
    .map(({ seq: raised, closed }) => {
      const outcome = closed ? `${outcomes[closed.verdict]} in #${closed.seq}` : 'awaiting a ruling';
      return `Disputed in #${raised}, ${outcome}`;
    });
  return [
    ...(latest.voided[seq] ? [`Voided in #${latest.voided[seq]}`] : []),
    ...disputes,
    ...(latest.revealed[seq] ? [`Revealed in #${latest.revealed[seq]}`] : []),
  ];
}

/** "Ana", or "Ana, through Dicebot". */
export function sentBy({ seat, via }: Entry, state: GameState): string {
  return isolate(nameOfSeat(state, seat)) + (via === undefined ? '' : `, through ${isolate(nameOfSeat(state, via))}`);
}

function linesOf({ entry, link, note, after }: Quoted, latest: GameState, markup: Markup): string[] {
  const words = (sentence: Sentence): string => render(sentence, latest, markup);
  const story = words(storyOf(rulesOf(latest.ruleset), entry));
  const voided = latest.voided[entry.seq] !== undefined;
  // What a voided entry left, or asked, no longer holds.
  const remaining = voided ? [] : remainingAfter(entry, after);
  const waiting = voided ? [] : after.prompts.filter((prompt) => prompt.entry === entry.seq);
  return [
    ...standingOf(latest, entry.seq).map((standing) => markup.strong(`${standing}.`)),
    // Every line opens with words of ours, so that no name or note can pass for a line of its own.
    `Entry ${entry.seq}: ${voided ? markup.struck(story) : story}`,
    ...remaining.map((pools) => words(say`Left to ${pools}.`)),
    ...waiting.map((prompt) => words(say`Waiting: ${questionOf(after, prompt)}`)),
    `${words(say`Sent by ${sentBy(entry, latest)}.`)} ${markup.link('Check it', link)}`,
    ...(note === undefined ? [] : [markup.quote(markup.escape(`Note: “${isolate(note)}”`))]),
  ];
}

/** Entries as they are pasted into a post. Holds only what anyone who can read the game may see. */
export function snippetOf(quoted: readonly Quoted[], latest: GameState, markup: Markup): string {
  return `${quoted.map((one) => linesOf(one, latest, markup).join(markup.lineBreak)).join('\n\n')}\n`;
}
