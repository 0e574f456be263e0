import { BOOK_LIMITS } from '../limits.ts';
import { lengthOf, MOST } from '../values.ts';
import { fail, type Part, wrongKind } from './part.ts';
import type { Scope } from './scope.ts';

/** The text of a formula, a roll, a place or words, as it is read from left to right. */
export interface Source {
  readonly part: Part;
  readonly scope: Scope;
  readonly text: string;
  at: number;
  depth: number;
  /** The slots that have been named so far, and those of them that are steps'. */
  readonly reads: number[];
  readonly steps: number[];
}

export const sourceFrom = (part: Part, scope: Scope, text: string): Source => ({
  part,
  scope,
  text,
  at: 0,
  depth: 0,
  reads: [],
  steps: [],
});

/** A whole number or a flag is a formula too. */
export function sourceOf(part: Part, scope: Scope, what: string = 'a formula'): Source {
  const { value } = part;
  if (typeof value === 'number' && !Number.isInteger(value)) fail(part, 'a book has only whole numbers');
  if (typeof value === 'number' && Math.abs(value) > MOST) fail(part, `must be from ${-MOST} to ${MOST}`);
  if (typeof value === 'object') wrongKind(part, what);
  const text = String(value);
  if (lengthOf(text) > BOOK_LIMITS.formula) fail(part, `must be at most ${BOOK_LIMITS.formula} characters`);
  return sourceFrom({ ...part, inFormula: true }, scope, text);
}

const SPACE = /[ \t\r\n]*/y;

/** Moves past a sticky pattern if it comes at once. */
export function takeHere(source: Source, pattern: RegExp): string | undefined {
  pattern.lastIndex = source.at;
  if (!pattern.test(source.text)) return undefined;
  const found = source.text.slice(source.at, pattern.lastIndex);
  source.at = pattern.lastIndex;
  return found;
}

/** The same, after any spaces. */
export function take(source: Source, pattern: RegExp): string | undefined {
  const { at } = source;
  if (source.text.charCodeAt(at) <= 32) takeHere(source, SPACE);
  const found = takeHere(source, pattern);
  if (found === undefined) source.at = at;
  return found;
}

/** Fails, saying what was wanted and what stands there instead. */
export function expected(source: Source, wanted: string): never {
  takeHere(source, SPACE);
  const rest = [...source.text.slice(source.at).replace(/[ \t\r\n]+/g, ' ')];
  const shown = rest.length > 20 ? `${rest.slice(0, 20).join('')}…` : rest.join('');
  return fail(source.part, shown ? `expected ${wanted} at “${shown}”` : `ends too soon: expected ${wanted}`);
}

export const need = (source: Source, pattern: RegExp, wanted: string): string =>
  take(source, pattern) ?? expected(source, wanted);

export function needEnd(source: Source, wanted: string): void {
  need(source, /$/y, wanted);
}

export function numberIn(source: Source, digits: string): number {
  return Number(digits) > MOST ? fail(source.part, `a number in a book is at most ${MOST}`) : Number(digits);
}

export function nested<T>(source: Source, read: () => T): T {
  if (++source.depth > BOOK_LIMITS.nesting) fail(source.part, `is nested more than ${BOOK_LIMITS.nesting} deep`);
  const result = read();
  source.depth--;
  return result;
}
