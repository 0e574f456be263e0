import { Refusal } from '../../core/rules/refusal.ts';

/** A post as it was meant, whatever an editor made of it, and the way back to the text that was sent. */
export interface Source {
  readonly text: string;
  /** The offset in the sent text of one in `text`. */
  offsetOf(index: number): number;
  /** From 1. */
  lineOf(index: number): number;
}

/** A line end, a backslash before punctuation or a line end, and the entities that editors save for `>` and spaces. */
const SAVED = /\r\n?|\\[!-/:-@[-`{-~]|\\(?=[\r\n])|&(?:gt|nbsp|#x20|#32|#160|#xa0);|^\ufeff/gi;

function meant(saved: string): string {
  if (saved.startsWith('\r')) return '\n';
  if (!saved.startsWith('&')) return saved.slice(1);
  return saved.toLowerCase() === '&gt;' ? '>' : '\u00a0';
}

export function sourceOf(sent: string): Source {
  /** From each place where the two texts part, how much longer the sent one is. */
  const shifts: [from: number, by: number][] = [];
  let by = 0;
  const text = sent.replace(SAVED, (saved: string, offset: number) => {
    const now = meant(saved);
    const from = offset - by + now.length;
    by += saved.length - now.length;
    shifts.push([from, by]);
    return now;
  });
  return {
    text,
    offsetOf: (index) => index + (shifts.findLast(([from]) => from <= index)?.[1] ?? 0),
    lineOf: (index) => text.slice(0, index).split('\n').length,
  };
}

/** What is wrong with a post, which stops all of it. */
export const lineFault = (line: number, detail: string, extra: Record<string, unknown> = {}): Refusal =>
  new Refusal('invalid', 'invalid-post', `Line ${line}: ${detail}`, { ...extra, line });
