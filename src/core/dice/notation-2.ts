import { invalid } from '../rules/refusal.ts';
import {
  type Comparison,
  type Condition,
  DICE_LIMITS,
  type Expression,
  type Formula,
  type Pool,
  type Rounding,
  type Term,
} from './expression.ts';
import { limitPassed, normalPool, poolFlaw, productOf, sumOf } from './normal-form.ts';
import { spelled } from './spelling.ts';

const CONDITION = '[<>]?=\\d+';
const SUFFIXES = [
  `(?<reroll>ro|rr)(?<rerollOn>${CONDITION})`,
  `(?<explode>!!|!|xo|x)(?<explodeOn>${CONDITION})?`,
  'min(?<min>\\d+)',
  'max(?<max>\\d+)',
  '(?<keep>[kd][hl])(?<kept>\\d+)',
  `s(?<success>${CONDITION})`,
  `ds(?<double>${CONDITION})`,
  `f(?<failure>${CONDITION})`,
];
const POOL = new RegExp(
  `(?<count>\\d+)d(?:F|(?<sides>\\d+|\\(\\d+\\))${SUFFIXES.map((suffix) => `(?:${suffix})?`).join('')})`,
  'y',
);

const notNormal = (): never => invalid('dice', 'must be in its normal spelling, such as 1d20+3, which `prepare` gives');

const numberIn = (text: string | undefined): number | undefined =>
  text === undefined ? undefined : Number(text.replace(/[^-\d]/g, ''));

const conditionIn = (text: string | undefined): Condition | undefined =>
  text === undefined ? undefined : { comparison: text.replace(/[-\d]/g, '') as Comparison, n: numberIn(text) ?? 0 };

function poolOf(found: Record<string, string | undefined>): Pool {
  const sides = numberIn(found.sides) ?? 3;
  const on = (text: string | undefined): Condition => conditionIn(text) ?? { comparison: '=', n: sides };
  const pool = {
    kind: 'pool',
    count: Number(found.count),
    sides,
    fudge: found.sides === undefined || undefined,
    reroll: found.reroll && { name: found.reroll, on: on(found.rerollOn) },
    explode: found.explode && { name: found.explode === '!' ? 'x' : found.explode, on: on(found.explodeOn) },
    min: numberIn(found.min),
    max: numberIn(found.max),
    keep: found.keep && { name: found.keep, count: Number(found.kept) },
    success: conditionIn(found.success),
    double: conditionIn(found.double),
    failure: conditionIn(found.failure),
  } as Pool;
  return poolFlaw(pool) ? notNormal() : normalPool(pool);
}

/**
 * Reads the normal spelling of notation 2, and refuses all else: what it has read must spell the very same text.
 * Entries are read again on replay, so what this accepts must keep its meaning.
 */
export function readNotation2(text: string): Expression {
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text) ?? undefined;
    at += found?.[0].length ?? 0;
    return found;
  };
  const need = (pattern: RegExp): RegExpExecArray => take(pattern) ?? notNormal();

  function factor(): Formula {
    const pool = take(POOL)?.groups;
    if (pool) return poolOf(pool);
    const number = take(/\d+/y);
    if (number) return { kind: 'number', n: Number(number[0]) };
    const [, rounding, name] = need(/(?:(floor|ceil|round)|(abs|min|max))?\(/y);
    const first = sum();
    if (rounding) {
      const by = Number(need(/\/([1-9]\d*)\)/y)[1]);
      return { kind: 'quotient', rounding: rounding as Rounding, of: first, by };
    }
    const of = [first];
    if (name === 'min' || name === 'max') {
      need(/,/y);
      do of.push(sum());
      while (take(/,/y));
    }
    need(/\)/y);
    return name ? { kind: 'call', name: name as 'abs' | 'min' | 'max', of } : first;
  }

  function sum(): Formula {
    const terms: Term[] = [];
    for (let sign: string | undefined = take(/-/y)?.[0] ?? '+'; sign; sign = take(/[-+]/y)?.[0]) {
      let of = factor();
      while (take(/\*/y)) of = productOf(of, factor());
      terms.push({ sign: sign === '-' ? -1 : 1, of });
    }
    return sumOf(terms);
  }

  if (text.length > DICE_LIMITS.length) notNormal();
  const repeat = Number(take(/(\d+)#/y)?.[1] ?? 1);
  const expression = spelled(repeat, sum(), conditionIn(take(/[<>]=-?\d+/y)?.[0]));
  return expression.text === text && !limitPassed(expression) ? expression : notNormal();
}
