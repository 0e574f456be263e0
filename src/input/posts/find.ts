import { isBlankFrom, type Mark, marksOf, matchAt } from './marks.ts';

/** Where a post may hold a command: outside every quotation and all code. One pass, so the time is linear. */
export interface Candidate {
  readonly form: 'line' | 'tag' | 'unclosed-tag' | 'brackets';
  /** A line from its slash on, or the dice between the tags or brackets. */
  readonly text: string;
  /** What follows a tag's name, as in `=Climb`. */
  readonly option?: string;
  readonly start: number;
  readonly end: number;
  /** It stands in a spoiler, or its tag says that it is hidden. */
  readonly hidden: boolean;
  /** No blank line parts it from a line that starts with `>`. */
  readonly underQuote: boolean;
}

const SPACE = '(?:[^\\S\\n]|[\\u200b\\u200e\\u200f])';
const BULLET = '(?:[-*+]|\\d{1,9}[.)])[^\\S\\n]';
const LEAD = new RegExp(`${SPACE}*`, 'y');
const BULLETS = new RegExp(`(?:${BULLET}+){1,8}`, 'y');
const INDENT = / {4}| {0,3}\t/y;
const SLASH = /(?:(?:\|\||>!)[^\S\n]*)?(?=\/\p{L})/uy;
const BRACKETS = /\[\[((?:[^[\]\n]|\[[^[\]\n]{0,80}\]){1,300})\]\]/y;
const WHISPER = /\/(?:w|whisper)\s/iy;
/** Where a line is cut in two for a forum's reader. */
const BLOCKS: readonly Mark['kind'][] = ['line', 'quote', 'spoiler'];

/** For a run of backticks or tildes, the index of the mark that ends the fenced code that it would open. */
function fenceCloser(text: string, marks: readonly Mark[]): (index: number) => number | undefined {
  const closes = ({ kind, start, end }: Mark, index: number): boolean => {
    if (kind !== 'ticks') return false;
    const [before, after] = [marks[index - 1] as Mark, marks[index + 1]];
    const first = before.kind === 'line' && text.slice(before.end, start).trim() === '';
    return first && (isBlankFrom(text, end) || (after?.closes === true && after.start === end));
  };
  const closers = marks.map(closes);
  // The last closer of each sign that is at least so long, so that a fence with none costs no search.
  const last = new Map<string, number>();
  marks.forEach(({ name }, index) => {
    for (let length = 3; closers[index] && length <= name.length; length++) last.set(`${name[0]}${length}`, index);
  });
  return (from) => {
    const { name } = marks[from] as Mark;
    if ((last.get(`${name[0]}${name.length}`) ?? 0) <= from) return undefined;
    let index = from + 1;
    while (!closers[index] || !marks[index]?.name.startsWith(name)) index++;
    return index;
  };
}

export function candidatesIn(text: string): Candidate[] {
  const marks = marksOf(text);
  const closerOfFence = fenceCloser(text, marks);
  const found: Candidate[] = [];
  /** The open tags of each name: of quotations, of those on lines that start with `>`, and of spoilers. */
  const [quotes, onQuotedLines, spoilers] = [new Map<string, number>(), new Map(), new Map()] as const;
  const firstQuote = new Map<string, number>();
  const anyOpen = (open: Map<string, number>): boolean => open.size > 0;
  const count = (open: Map<string, number>, name: string, by: number): void => {
    const now = (open.get(name) ?? 0) + by;
    if (now > 0) open.set(name, now);
    else open.delete(name);
  };
  let line = { blank: true, quoted: false, underQuote: false, indented: false, inList: false, whispered: false };
  /** Where the words of the present line, or block, begin. */
  let wordsAt = 0;
  /** Up to here is code, or has been read already; and up to here is an inline spoiler. */
  let [readTo, hiddenTo] = [0, 0];

  const add = (form: Candidate['form'], start: number, end: number, inner: string, more: Partial<Candidate>): void => {
    if (anyOpen(quotes) || line.quoted || line.indented) return;
    const hidden = more.hidden || anyOpen(spoilers) || start < hiddenTo || line.whispered;
    found.push({ form, text: inner, option: more.option, start, end, hidden, underQuote: line.underQuote });
  };

  const beginBlock = (index: number): void => {
    const { end } = marks[index] as Mark;
    wordsAt = end + (matchAt(LEAD, text, end)?.[0].length ?? 0);
    const bars = matchAt(SLASH, text, wordsAt)?.[0];
    if (bars !== undefined) {
      const start = wordsAt + bars.length;
      const ends = ({ kind, start: at }: Mark): boolean =>
        at > start && (BLOCKS.includes(kind) || (kind === 'bars' && bars !== ''));
      let next = index + 1;
      while (marks[next] && !ends(marks[next] as Mark)) next++;
      const words = text.slice(start, marks[next]?.start).trimEnd();
      add('line', start, start + words.length, words, { hidden: bars !== '' });
      line.whispered ||= matchAt(WHISPER, text, start) !== null;
    }
    wordsAt += matchAt(BULLETS, text, wordsAt)?.[0].length ?? 0;
  };

  const beginLine = (index: number): void => {
    const { end } = marks[index] as Mark;
    const lead = matchAt(LEAD, text, end)?.[0].length ?? 0;
    const bullets = matchAt(BULLETS, text, end + lead)?.[0].length ?? 0;
    const blank = isBlankFrom(text, end + lead);
    const isSpoiler = marks[index + 1]?.start === end + lead + bullets && marks[index + 1]?.closer !== undefined;
    const quoted = text[end + lead + bullets] === '>' && !isSpoiler;
    const indented = (line.blank || line.indented) && !line.inList && matchAt(INDENT, text, end) !== null;
    const inList = (bullets > 0 && !indented) || (line.inList && (blank || lead > 0 || !line.blank));
    const underQuote = !blank && (line.quoted || line.underQuote);
    line = { blank, quoted, underQuote, indented: indented && !blank, inList, whispered: false };
    if (!quoted) onQuotedLines.clear();
    beginBlock(index);
  };

  /** One closing tag too many shows that those before it were themselves quoted. */
  const closeStray = ({ name }: Mark): void => {
    while ((found.at(-1)?.start ?? -1) > (firstQuote.get(name) ?? Infinity)) found.pop();
  };

  const onQuote = (mark: Mark, index: number): void => {
    const { name, closes, start } = mark;
    const open = line.quoted && (!closes || onQuotedLines.has(name)) ? onQuotedLines : quotes;
    if (closes && !open.has(name)) closeStray(mark);
    else if (closes) line = { ...line, underQuote: false };
    if (!closes && !firstQuote.has(name)) firstQuote.set(name, start);
    count(open, name, closes ? -1 : 1);
    beginBlock(index);
  };

  /** Code that is never closed runs to the end of the post, or of the quotation that it is in. */
  const skipCode = (index: number, closer: number | undefined): void => {
    if (closer !== undefined) readTo = (marks[closer] as Mark).end;
    else if (!anyOpen(quotes)) {
      readTo = text.length;
      for (const later of marks.slice(index)) if (later.kind === 'quote' && later.closes) closeStray(later);
    }
  };

  const onTicks = ({ name, start, end, closer }: Mark, index: number): void => {
    const holdsOneTag =
      closer === index + 2 && marks[index + 1]?.start === end && marks[index + 1]?.end === marks[closer]?.start;
    const closedOnItsLine = closer !== undefined && marks[closer]?.line === marks[index]?.line;
    const isFence = name.length >= 3 && start === wordsAt && !line.indented && !closedOnItsLine;
    if (isFence) skipCode(index, closerOfFence(index));
    else if (closer === undefined || name.startsWith('~')) return;
    // Someone else's lone backtick must not pair with one after the end of the quotation.
    else if (!anyOpen(quotes) || holdsOneTag) skipCode(index, closer);
  };

  const onRoll = ({ kind, start, end, closer }: Mark): void => {
    const option = /^\[\s*[a-z]+(.*?)\]?$/is.exec(text.slice(start, end))?.[1];
    const last = closer === undefined ? undefined : marks[closer];
    const more = { option, hidden: kind === 'hidden-roll' };
    if (!last || last.start - end > 1000) add('unclosed-tag', start, end, text.slice(end, end + 20), more);
    else add('tag', start, last.end, text.slice(end, last.start), more);
  };

  marks.forEach((mark, index) => {
    const { kind, name, closes, start, closer } = mark;
    if (start < readTo) return;
    if (kind === 'line') beginLine(index);
    else if (kind === 'quote') onQuote(mark, index);
    else if (line.quoted) return;
    else if (kind === 'spoiler' && (closes || closer !== undefined)) {
      count(spoilers, name, closes ? -1 : 1);
      beginBlock(index);
    } else if (closes) return;
    else if (kind === 'code' && (closer !== undefined || name === '[code')) skipCode(index, closer);
    else if (kind === 'ticks') onTicks(mark, index);
    else if (kind === 'roll' || kind === 'hidden-roll') onRoll(mark);
    else if (kind === 'bars' && closer !== undefined && start >= hiddenTo) hiddenTo = (marks[closer] as Mark).end;
    else if (kind === 'brackets') {
      const [whole, dice] = matchAt(BRACKETS, text, start) ?? [];
      if (whole && dice) add('brackets', start, start + whole.length, dice, {});
    }
  });
  return found;
}
