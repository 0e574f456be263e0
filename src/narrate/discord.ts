import { defaultOf } from '../core/game/answering.ts';
import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import { isolate, type Part, type Sentence } from '../core/rules/sentence.ts';
import type { Prompt } from '../core/rules/table.ts';
import { MARKUPS, nameOfSeat, render, wordsOf } from './markup.ts';
import { isSuperseded, promptsRaised, type Quoted, remainingAfter, sentBy, standingOf } from './snippet.ts';
import { sentencesOf } from './story.ts';
import { questionOf } from './views.ts';

/** The body of a webhook's message, or the `data` of an interaction's reply. */
export interface DiscordMessage {
  readonly content: string;
  readonly allowed_mentions: { readonly parse: []; readonly users?: string[] };
}

/** Lengths here are in UTF-16 units, which are never fewer than the characters that Discord counts. */
export const CONTENT_LIMIT = 2000;

/** Makes any text one inert line: it cannot format, link, ping or pass for a timestamp. */
export const escapeDiscord: (text: string) => string = MARKUPS.markdown.escape;

/** At most `limit` long, ending in "…" if it was cut. For plain text, such as a button's label. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Escaped, and at most `limit` long after that. Cutting comes first, so that it never splits an escape. */
export function clipEscaped(text: string, limit: number): string {
  for (let kept = limit; ; ) {
    const escaped = escapeDiscord(clip(text, kept));
    if (escaped.length <= limit || kept <= 1) return escaped;
    kept = Math.max(1, Math.floor((kept * limit) / escaped.length));
  }
}

/** A server's own emoji, `<:name:id>`, as escaping leaves it. */
const EMOJI = /\\<(a?:(?:[a-zA-Z\d]|\\_){2,32}:\d{17,20})\\>/g;

/** A note as a quotation, in at most `limit`. Custom emoji are all the markup that it keeps. */
export function noteLine(note: string, limit: number): string {
  const escaped = clipEscaped(`Note: ${isolate(note)}`, limit - 2);
  return `> ${escaped.replace(EMOJI, (_, emoji: string) => `<${emoji.replaceAll('\\', '')}>`)}`;
}

const isStrong = (part: Part): part is { strong: string } => typeof part === 'object' && 'strong' in part;

/** Keeps both ends of a run of words: who acts is at its start, and what leads to a total at its end. */
function withoutMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const [head, tail] = [clip(text, limit / 2), text.slice(-limit / 2).replace(/^[\udc00-\udfff]/, '')];
  // The cut may fall inside an isolate, on either side.
  return head.replace(/\u2068[^\u2069]*$/, '$&\u2069') + tail.replace(/^[^\u2068]*\u2069/, '\u2068$&');
}

/** A sentence in at most `limit`. Totals and outcomes are its strong parts, so the words between them give way first. */
export function fitSentence(sentence: Sentence, state: GameState, limit: number): string {
  const runs: Part[] = [];
  for (const part of sentence) {
    if (isStrong(part)) runs.push(part);
    else runs.push((typeof runs.at(-1) === 'string' ? runs.pop() : '') + wordsOf(part, state));
  }
  for (let most = 2048; most >= 16; most /= 2) {
    const shortened = runs.map((run) => (typeof run === 'string' ? withoutMiddle(run, most) : run));
    const text = render(shortened, state, MARKUPS.markdown);
    if (text.length <= limit) return text;
  }
  return clipEscaped(render(sentence, state), limit);
}

/** As many whole lines as fit in `limit`, and then a count of those that do not. */
export function fitLines(lines: readonly string[], limit: number): string {
  if (lines.join('\n').length <= limit) return lines.join('\n');
  const more = (count: number): string => `… and ${count} more`;
  let room = limit - more(lines.length).length;
  const shown = lines.findIndex((line) => {
    room -= line.length + 1;
    return room < 0;
  });
  return [...lines.slice(0, shown), more(lines.length - shown)].join('\n');
}

/** A time that each reader sees as "in 3 hours". */
const relativeTime = (iso: string): string => `<t:${Math.floor(Date.parse(iso) / 1000)}:R>`;

/** Sentences with a total or an outcome get room first. All stay in their order. */
function fitStory(sentences: readonly Sentence[], state: GameState, limit: number): string {
  const told = sentences.map((sentence) => ({
    text: fitSentence(sentence, state, limit - 3),
    key: sentence.some(isStrong),
  }));
  const kept = new Set<(typeof told)[number]>();
  let room = limit - 2;
  for (const one of [...told.filter(({ key }) => key), ...told.filter(({ key }) => !key)]) {
    if (one.text.length >= room) break;
    room -= one.text.length + 1;
    kept.add(one);
  }
  const texts = told.filter((one) => kept.has(one)).map(({ text }) => text);
  return [...texts, ...(kept.size < told.length ? ['…'] : [])].join(' ');
}

/** Who must answer what, and by when. With `user`, a Discord user's id, it mentions them. */
export function promptLine(state: GameState, prompt: Prompt, user?: string): string {
  const who = user ? `<@${user}>` : `**${clipEscaped(isolate(nameOfSeat(state, prompt.seat)), 60)}**`;
  const lapse = prompt.deadline
    ? ` Defaults to “${clipEscaped(defaultOf(prompt), 40)}” ${relativeTime(prompt.deadline)}.`
    : '';
  return `Waiting for ${who}: ${fitSentence(questionOf(state, prompt), state, 200)}${lapse}`;
}

/** What each part is sure of, however long the others are. The story has the rest. */
const ROOM = { waiting: 450, left: 200, note: 150 } as const;

export interface MessageOptions {
  /** Discord users by seat. Those who must answer are pinged. */
  readonly users?: ReadonlyMap<number, string>;
  /** Less than Discord's, to leave room for lines of the caller's own. At least 1,500. */
  readonly limit?: number;
}

/** An entry as a message. Holds only what anyone who can read the game may see. */
export function discordMessage(quoted: Quoted, latest: GameState, options: MessageOptions = {}): DiscordMessage {
  const { entry, link, note, after } = quoted;
  const { users, limit = CONTENT_LIMIT } = options;
  const superseded = isSuperseded(latest, entry.seq);
  const raised = superseded ? [] : promptsRaised(quoted);
  const remaining = superseded ? [] : remainingAfter(quoted, latest);
  const standing = standingOf(latest, entry.seq).slice(0, 2);
  // Every line opens with words of ours, so that no name can pass for a line of its own.
  const opening = `**${[`#${entry.seq}`, ...standing].join(' · ')}** `;
  // The angle brackets keep Discord from adding a preview that says it all again.
  const footer = `-# Sent by ${clipEscaped(sentBy(entry, latest), 80)} · [Check it](<${link}>)`;
  const asks = raised.map((prompt) => promptLine(after, prompt, users?.get(prompt.seat)));
  const pools = remaining.map((left) => fitSentence(left, latest, 170));
  const quote = (room: number): string => (note === undefined ? '' : noteLine(note, room));

  const spare = (...parts: string[]): number => limit - [opening, footer, ...parts].join('\n').length;
  const least = { waiting: fitLines(asks, ROOM.waiting), left: fitLines(pools, ROOM.left), note: quote(ROOM.note) };
  const story = fitStory(sentencesOf(rulesOf(latest), entry), latest, spare(...Object.values(least)) - 1);
  const waiting = fitLines(asks, spare(story, least.left, least.note) - 1);
  const left = fitLines(pools, spare(story, waiting, least.note) - 1);
  const lines = [opening + story, left, waiting, quote(spare(story, waiting, left) - 1), footer];

  const pinged = [...new Set(users?.values())].filter((user) => waiting.includes(`<@${user}>`));
  return {
    content: lines.filter((line) => line !== '').join('\n'),
    allowed_mentions: { parse: [], ...(pinged.length > 0 && { users: pinged }) },
  };
}
