import { TAG, TAG_KINDS, type TagKind } from './tags.ts';

/** A place in a post that may change how it is read. */
export interface Mark {
  readonly kind: TagKind | 'line' | 'brackets' | 'ticks' | 'bars';
  /** What it pairs with: a tag's bracket and name, or a run of backticks. */
  readonly name: string;
  readonly closes: boolean;
  readonly start: number;
  readonly end: number;
  /** How many blank lines come before it. Markdown's inline marks pair within a paragraph. */
  readonly paragraph: number;
  readonly line: number;
  /** The index of the next mark that could close it. */
  closer?: number;
}

const MARK = new RegExp(`\\n|${TAG}|<!--|-->|\\[\\[(?!\\[)|\`+|~{3,}|\\|\\||>!|!<`, 'gi');
const BLANK = /[^\S\n]*(?:\n|$)/y;

type Reading = Pick<Mark, 'kind' | 'name' | 'closes'>;

const SIGNS: Readonly<Record<string, Reading>> = {
  '\n': { kind: 'line', name: '\n', closes: false },
  '[[': { kind: 'brackets', name: '[[', closes: false },
  '<!--': { kind: 'code', name: '<!--', closes: false },
  '-->': { kind: 'code', name: '<!--', closes: true },
  '||': { kind: 'bars', name: '||', closes: false },
  '>!': { kind: 'bars', name: '>!', closes: false },
  '!<': { kind: 'bars', name: '>!', closes: true },
};

function readingOf(sign: string): Reading {
  if (/^[`~]/.test(sign)) return { kind: 'ticks', name: sign, closes: false };
  if (SIGNS[sign]) return SIGNS[sign];
  const [, bracket, slash, word] = /^(.)\s*(\/?)\s*([a-z]+)/.exec(sign.toLowerCase()) as string[];
  const name = `${bracket}${word}`;
  return { kind: TAG_KINDS.get(name) as TagKind, name, closes: slash === '/' };
}

/** The match of a sticky pattern at an index. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export const isBlankFrom = (text: string, index: number): boolean => matchAt(BLANK, text, index) !== null;

/** A post's marks in order, from the start of its first line. Each knows its closer, so nothing is searched for twice. */
export function marksOf(text: string): Mark[] {
  const marks: Mark[] = [{ ...readingOf('\n'), start: 0, end: 0, paragraph: 0, line: 0 }];
  let [paragraph, line] = [0, 0];
  for (const { 0: sign, index: start } of text.matchAll(MARK)) {
    if (sign === '\n' && isBlankFrom(text, start + 1)) paragraph++;
    if (sign === '\n') line++;
    const { kind, name, closes } = readingOf(sign);
    marks.push({ kind, name, closes, closer: undefined, start, end: start + sign.length, paragraph, line });
  }
  const next = new Map<string, number>();
  for (let index = marks.length - 1; index >= 0; index--) {
    const mark = marks[index] as Mark;
    const inline = mark.kind === 'ticks' || mark.kind === 'bars';
    const closer = mark.closes ? undefined : next.get(mark.name);
    if (closer !== undefined && (!inline || marks[closer]?.paragraph === mark.paragraph)) mark.closer = closer;
    if (mark.closes || mark.kind === 'ticks' || mark.kind === 'line' || mark.name === '||') next.set(mark.name, index);
  }
  return marks;
}
