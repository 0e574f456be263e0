import type { GameState } from '../core/game/state.ts';
import {
  hasRightToLeft,
  isolate,
  type Part,
  RIGHT_TO_LEFT,
  SERVER_NAME,
  type Sentence,
} from '../core/rules/sentence.ts';
import { findCaster, findFoe } from '../core/rules/table.ts';
import { defused } from '../input/posts/tags.ts';

/** How to write in one markup. `escape` makes any text inert; the others take text that is escaped already. */
export interface Markup {
  escape(text: string): string;
  strong(text: string): string;
  emphasis(text: string): string;
  struck(text: string): string;
  /** Paragraphs, each as its lines. */
  quote(paragraphs: readonly (readonly string[])[]): string;
  link(label: string, url: string): string;
  /** Lines that belong together, and perhaps a quotation under them. Posted to a game, it runs no command. */
  block(lines: readonly string[], quote?: string): string;
}

/** What is isolated already, even if its end was cut off; or else right-to-left words up to a word or a stop of ours. */
const TO_ISOLATE = new RegExp(
  `(\\u2068[^\\u2068\\u2069]*\\u2069?|[${RIGHT_TO_LEFT}](?:[^a-zA-Z,;:()“”·\\u2068\\u2069]*[${RIGHT_TO_LEFT}])?)`,
  'u',
);

/** Escapes text so that each right-to-left stretch keeps its place. Text with none is escaped and no more. */
const isolating =
  (escaped: Markup['escape']): Markup['escape'] =>
  (text) => {
    if (!hasRightToLeft(text)) return escaped(text);
    const apart = (piece: string): string => `\u2068${escaped(piece.replace(/[\u2068\u2069]/g, ''))}\u2069`;
    return text
      .split(TO_ISOLATE)
      .map((piece, index) => (index % 2 === 1 ? apart(piece) : escaped(piece)))
      .join('');
  };

const flat = (text: string): string =>
  text.replace(/\s*[\n\r\u0085\u2028\u2029]\s*/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');

/** One line, with nothing that a terminal would act on or that turns the direction of the text around it. */
export const oneLine: Markup['escape'] = isolating(flat);

/**
 * Forums and Discord find pings and bare addresses after they have undone escapes, so no backslash stops them. A
 * zero-width space does: after an `@` or a `www`, before the `//` of an address, and after a host's dots.
 */
const inert = (text: string): string =>
  flat(text).replace(/@|:(?=\/\/)|www(?=\.)|(?<=[\p{L}\p{N}])\.(?=\p{L}{2})/giu, '$&\u200b');

const same = (text: string): string => text;

const joined = (lines: readonly string[], quote: string | undefined, lineBreak: string): string =>
  [...lines, ...(quote === undefined ? [] : [quote])].join(lineBreak);

const marked =
  (lineBreak: string): Markup['quote'] =>
  (paragraphs) =>
    paragraphs.map((lines) => lines.map((line) => `> ${line}`).join(lineBreak)).join('\n>\n');

const entities = (text: string): string => text.replace(/[&<>"'[]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const paragraph = (lines: readonly string[]): string => `<p>${lines.join('<br>')}</p>`;

export const MARKUPS = {
  text: {
    escape: oneLine,
    strong: same,
    emphasis: same,
    struck: same,
    quote: (paragraphs) => marked('\n')(paragraphs).slice(2),
    link: (_, url) => url,
    block: (lines, quote) => defused(joined(lines, quote, '\n')),
  },
  markdown: {
    escape: isolating((text) =>
      inert(text)
        .replace(/[\\`*_~|[\]<>]|&(?=#?\w+;)/g, '\\$&')
        .replace(/^(\s*)(#(?=[#\s]|$)|[-+=])/, '$1\\$2')
        .replace(/^(\s*\d+)([.)])(?=\s|$)/, '$1\\$2'),
    ),
    strong: (text) => `**${text}**`,
    emphasis: (text) => `*${text}*`,
    struck: (text) => `~~${text}~~`,
    quote: marked('  \n'),
    link: (label, url) => `[${label}](${url})`,
    block: (lines, quote) => defused(joined(lines, quote, '  \n')),
  },
  // BBCode has no escape that forums agree on, so square brackets become their full-width forms.
  bbcode: {
    escape: isolating((text) => defused(inert(text)).replaceAll('[', '［').replaceAll(']', '］')),
    strong: (text) => `[b]${text}[/b]`,
    emphasis: (text) => `[i]${text}[/i]`,
    struck: (text) => `[i]${text}[/i]`,
    quote: (paragraphs) => `[quote]${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}[/quote]`,
    link: (label, url) => `[url=${url}]${label}[/url]`,
    block: (lines, quote) => joined(lines, quote, '\n'),
  },
  html: {
    escape: isolating((text) => entities(inert(text))),
    strong: (text) => `<strong>${text}</strong>`,
    emphasis: (text) => `<em>${text}</em>`,
    struck: (text) => `<del>${text}</del>`,
    quote: (paragraphs) => `<blockquote>${paragraphs.map(paragraph).join('')}</blockquote>`,
    link: (label, url) => `<a href="${entities(url)}">${label}</a>`,
    block: (lines, quote = '') => paragraph(lines) + quote,
  },
} satisfies Record<string, Markup>;

export type Format = keyof typeof MARKUPS;

export const FORMATS = Object.keys(MARKUPS) as [Format, ...Format[]];

export const inEveryFormat = (written: (format: Format) => string): Record<Format, string> =>
  Object.fromEntries(FORMATS.map((format) => [format, written(format)])) as Record<Format, string>;

export const nameOfSeat = (state: GameState, seat: number): string =>
  seat === 0 ? SERVER_NAME : (state.seats[seat - 1]?.name ?? `Seat ${seat}`);

export const nameOfCaster = (state: GameState, id: string): string =>
  (findCaster(state, id) ?? findFoe(state, id))?.name ?? state.formerCasters[id] ?? id;

function bareWordsOf(part: Part, state: GameState): string {
  if (typeof part === 'string') return part;
  if ('strong' in part) return part.strong;
  return 'caster' in part ? nameOfCaster(state, part.caster) : nameOfSeat(state, part.seat);
}

/** A part's words, isolated unless whoever joined them has seen to it. `state` may be any from the sentence's entry on. */
export function wordsOf(part: Part, state: GameState): string {
  const words = bareWordsOf(part, state);
  return words.includes('\u2068') ? words : isolate(words);
}

/** Escapes whole runs of words, not single parts, so that no markup can be put together across two of them. */
export function render(sentence: Sentence, state: GameState, markup: Markup = MARKUPS.text): string {
  let done = '';
  let run = '';
  for (const part of sentence) {
    if (typeof part === 'object' && 'strong' in part) {
      done += markup.escape(run) + markup.strong(markup.escape(wordsOf(part, state)));
      run = '';
    } else {
      run += wordsOf(part, state);
    }
  }
  return done + markup.escape(run);
}
