import { defaultOf } from '../core/game/answering.ts';
import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import type { Entry } from '../core/proof/entry.ts';
import { casterName, counted, isolate, type Sentence, say } from '../core/rules/sentence.ts';
import { type Caster, findCaster, findFoe, type Prompt } from '../core/rules/table.ts';
import { type Markup, nameOfSeat, render } from './markup.ts';
import { castersChanged, foesChanged, storyOf } from './story.ts';
import { questionOf } from './views.ts';

export interface Quoted {
  readonly entry: Entry;
  readonly link: string;
  /** Left out if it was redacted. */
  readonly note?: string;
  /** The state just after the entry. */
  readonly after: GameState;
}

/** "Spirit 7/12, Momentum 2" */
export function poolsText(state: GameState, { sheet }: Caster): string {
  const pools = rulesOf(state).ruleset.sheet.pools(sheet);
  return pools.map(({ label, value, max }) => `${label} ${value}${max === undefined ? '' : `/${max}`}`).join(', ');
}

/**
 * What is left to the casters whom an entry is about, and the foes that it felled. A foe is opened in the entry after
 * its fall, so its hit points come from `latest`.
 */
export function remainingAfter({ entry, after }: Quoted, latest: GameState): Sentence[] {
  const ids = new Set([entry.command.caster, ...castersChanged(entry)]);
  const casters = [...ids].flatMap((id) => findCaster(after, String(id)) ?? []);
  const fallen = foesChanged(entry).flatMap((id) => {
    const [{ damage = 0 } = {}, hp] = [findFoe(after, id), latest.openedHp[id]];
    if (hp === undefined || damage < hp) return [];
    return [say`Down: ${casterName(id)}, with ${damage} damage to ${counted(hp, 'hit point')}.`];
  });
  return [...casters.map((one) => say`Left to ${casterName(one.id)}: ${poolsText(after, one)}.`), ...fallen];
}

/** The prompts that an entry opened, or opened again, and left open. */
export function promptsRaised({ entry, after }: Pick<Quoted, 'entry' | 'after'>): Prompt[] {
  const opened = entry.events.flatMap(({ type, prompt }) => (type === 'prompt-opened' ? (prompt as Prompt).id : []));
  return after.prompts.filter(({ id }) => opened.includes(id));
}

/** What a voided or amended entry told, left or asked no longer holds. */
export const isSuperseded = ({ voided, amended }: GameState, seq: number): boolean => seq in voided || seq in amended;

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
    ...(latest.amended[seq] ? [`Amended in #${latest.amended[seq]}`] : []),
    ...disputes,
    ...(latest.revealed[seq] ? [`Revealed in #${latest.revealed[seq]}`] : []),
  ];
}

/** "Ana", or "Ana, through Dicebot". */
export function sentBy({ seat, via }: Entry, state: GameState): string {
  return isolate(nameOfSeat(state, seat)) + (via === undefined ? '' : `, through ${isolate(nameOfSeat(state, via))}`);
}

/** A post is read in every time zone, and long after it was written. */
function waitingFor(state: GameState, prompt: Prompt): Sentence {
  const { options, deadline } = prompt;
  const when = deadline ? `, on ${deadline.slice(0, 10)} at ${deadline.slice(11, 16)} UTC` : '';
  return say`Waiting: ${questionOf(state, prompt)} Choices: ${options.join(', ')}. The default is ${defaultOf(prompt)}${when}.`;
}

function noteOf(note: string, markup: Markup): string {
  const paragraphs = `Note: “${note}”`.split(/\n\s*\n/).map((text) => text.split('\n'));
  return markup.quote(paragraphs.map((lines) => lines.map((line) => markup.escape(line.trim()))));
}

function blockOf(quoted: Quoted, latest: GameState, markup: Markup): string {
  const { entry, link, note } = quoted;
  const words = (sentence: Sentence): string => render(sentence, latest, markup);
  const story = words(storyOf(rulesOf(latest), entry));
  const superseded = isSuperseded(latest, entry.seq);
  const remaining = superseded ? [] : remainingAfter(quoted, latest);
  const waiting = superseded ? [] : promptsRaised({ entry, after: latest });
  const lines = [
    ...standingOf(latest, entry.seq).map((standing) => markup.strong(`${standing}.`)),
    // Every line opens with words of ours, so that no name or note can pass for a line of its own.
    `Entry ${entry.seq}: ${superseded ? markup.struck(story) : story}`,
    ...remaining.map(words),
    ...waiting.map((prompt) => words(waitingFor(latest, prompt))),
    `${words(say`Sent by ${sentBy(entry, latest)}.`)} ${markup.link('Check it', link)}`,
  ];
  return markup.block(lines, note === undefined ? undefined : noteOf(note, markup));
}

/** Entries as they are pasted into a post. Holds only what anyone who can read the game may see. */
export function snippetOf(quoted: readonly Quoted[], latest: GameState, markup: Markup): string {
  return `${quoted.map((one) => blockOf(one, latest, markup)).join('\n\n')}\n`;
}

/** Why a post, or one line of it, came to nothing. `words` opens with some of ours. */
export const noticeOf = (words: string, markup: Markup): string => `${markup.block([markup.escape(words)])}\n`;

/** An entry in the middle of someone's sentence: what happened, and its link. */
export function asideOf({ entry, link }: Pick<Quoted, 'entry' | 'link'>, latest: GameState, markup: Markup): string {
  const story = render(storyOf(rulesOf(latest), entry), latest, markup);
  const standing = standingOf(latest, entry.seq).map((words) => `${markup.strong(`${words}.`)} `);
  return markup.block([`(${standing.join('')}${story} ${markup.link('Check it', link)})`]);
}
