import type { Comparison, Condition } from '../../core/dice/expression.ts';
import { MARKED_COMMENT } from './comment.ts';
import type { Reading, Scanner } from './scanner.ts';
import { isSuffixName, LONGEST_NAME, SPELLINGS, type Spelling, WORD } from './spellings.ts';

/** A suffix as it was typed, from `at` up to `end`. A bare comparison has no name. */
export interface Suffix extends Spelling {
  readonly name: string;
  readonly at: number;
  readonly end: number;
  /** What came after its name, if anything: a number, or a condition. */
  readonly n?: number;
  readonly on?: Condition;
}

const SIGNS = /[<>]=?|[=≥≤]/y;
/** No face is negative, so a comparison with a minus sign can only be a test. */
const CONDITION = /(?:[<>]=?|[=≥≤])(?![= ]*-)/y;

const INCLUSIVE: Readonly<Record<string, Comparison>> = { '≥': '>=', '≤': '<=', '>': '>=', '<': '<=' };

/** Reads the comparison that comes next. Unless `strict`, `<` and `>` are refused, with and without their number. */
export function readComparison(input: Scanner, strict: boolean): Condition {
  const at = input.at();
  const signs = input.take(SIGNS)?.[0] ?? '';
  const negative = input.take(/-/y);
  const size = input.number() ?? input.fail('expected the number to compare with');
  const n = negative ? 0 - size : size;
  const comparison = INCLUSIVE[signs] ?? (signs as Comparison);
  if (signs !== '<' && signs !== '>') return { comparison, n };
  const beyond = signs === '>' ? n + 1 : n - 1;
  if (strict) return { comparison, n: beyond };
  const readings = [n, beyond].map((target): Reading => [[at, input.end(), `${comparison}${target}`]]);
  return input.fail(`${signs}${n} includes ${n} in some rollers and not in others`, at, readings);
}

function refuseSpacedMark(input: Scanner): never {
  const [from, at] = [input.end(), input.at()];
  const isComment = input.sees(MARKED_COMMENT) ?? input.sees(/! *$/y);
  const word = input.sees(/! +(\p{L}+)/uy)?.[1];
  const exploding: Reading = word && !isSuffixName(word) ? [[from, at + 1, '! #']] : [[from, at, '']];
  const readings = isComment ? [exploding, [[at, at + 1, '#']] as const] : [exploding];
  return input.fail('after a space, ! explodes the dice in some rollers and starts a comment in others', at, readings);
}

function readSuffix(input: Scanner): Suffix | undefined {
  const at = input.at();
  if (input.sees(CONDITION)) return { means: 's', name: '', at, on: readComparison(input, false), end: input.end() };
  if (input.spaced() && input.sees(/!/y)) refuseSpacedMark(input);
  if (input.spaced() && !isSuffixName(input.sees(WORD)?.[0])) return undefined;
  const name = input.take(LONGEST_NAME)?.[0];
  if (name === undefined) return undefined;
  const spelling = SPELLINGS[name] as Spelling;
  const n = input.spaced() ? undefined : input.number();
  const compares = n === undefined && spelling.condition && !input.spaced() && input.sees(CONDITION);
  const on = compares ? readComparison(input, spelling.condition === 'strict') : undefined;
  return { ...spelling, name, at, n, on, end: input.end() };
}

/** The suffixes that come next. One that follows a count of successes as `tN` is the doubling `dsN`. */
export function readSuffixes(input: Scanner): Suffix[] {
  const suffixes: Suffix[] = [];
  for (let suffix = readSuffix(input); suffix; suffix = readSuffix(input)) {
    const doubles = suffix.name === 't' && suffixes.some(({ means }) => means === 's');
    suffixes.push(doubles ? { ...suffix, means: 'ds', number: '=' } : suffix);
  }
  return suffixes;
}
