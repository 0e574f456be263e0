import type { Comparison, Condition, Pool } from '../../../dice/expression.ts';
import { DIGIT_DICE } from '../../../dice/spelling.ts';
import { type Addend, constant, negated, type PlainDice } from '../plain-dice.ts';
import type { Formula, Frame } from '../values.ts';
import { A_TYPE, formula, type Typed, typed } from './formula.ts';
import { fail } from './part.ts';
import { expected, need, needEnd, numberIn, type Source, take, takeHere } from './source.ts';

/** The dice of a `roll` step. Their form is checked here, and their numbers each time that they are filled in. */

type Filled<T> = (frame: Frame) => T;

/** Digits, or a formula in brackets, if either comes at once. */
function operand(source: Source): Typed | undefined {
  const digits = takeHere(source, /\d+/y);
  if (digits) {
    const n = numberIn(source, digits);
    return { type: 'number', run: () => n };
  }
  if (!takeHere(source, /\(/y)) return undefined;
  const inner = formula(source);
  need(source, /\)/y, '“)”');
  return inner;
}

const number = (source: Source, what: string): Formula<number> =>
  typed(source, operand(source) ?? expected(source, `${what}, as a number or a (formula),`), 'number', `${what} is`);

function condition(source: Source): Filled<Condition> {
  const comparison = (takeHere(source, /[<>]?=/y) ?? expected(source, '=, >= or <=')) as Comparison;
  const n = number(source, 'what a die is compared with');
  return (frame) => ({ comparison, n: n(frame) });
}

const COMPARES = /[<>=]/;

function suffixes(source: Source, sides: Formula<number>): { explodes: boolean; fill: Filled<Partial<Pool>> } {
  const after = <T>(name: RegExp, read: () => T): T | undefined => (take(source, name) ? read() : undefined);
  const onTop: Filled<Condition> = (frame) => ({ comparison: '=', n: sides(frame) });

  const reroll = take(source, /r[or]/iy)?.toLowerCase() as 'ro' | 'rr' | undefined;
  const rerollOn = reroll && condition(source);
  const explode = take(source, /!!?|xo?/iy)?.toLowerCase();
  const compared = COMPARES.test(source.text.charAt(source.at));
  if (explode === '!' && compared) expected(source, 'x to explode, as in 3d10x>=8, or s to count, as in 3d10!s>=8,');
  const explodeOn = explode && (explode === '!' || (explode === '!!' && !compared) ? onTop : condition(source));
  const min = after(/min/iy, () => number(source, 'the lowest face'));
  const max = after(/max/iy, () => number(source, 'the highest face'));
  const keep = take(source, /[kd][hl]/iy)?.toLowerCase() as 'kh' | 'kl' | 'dh' | 'dl' | undefined;
  const kept = keep && number(source, 'how many dice');
  const [success, double, failure] = [/s/iy, /ds/iy, /f/iy].map((name) => after(name, () => condition(source)));

  if (explode && (min || max)) fail(source.part, 'min and max cannot be used on dice that explode');
  if ((double || failure) && !success) fail(source.part, 'ds and f need a count of successes, as in s>=7ds=10f=1');
  if (take(source, /(?=[<>=])/y) !== undefined) expected(source, 's before a comparison, as in 5d10s>=7,');
  const exploding = (explode === '!' ? 'x' : explode) as 'x' | 'xo' | '!!';
  return {
    explodes: explode !== undefined,
    fill: (frame) => ({
      reroll: reroll && rerollOn && { name: reroll, on: rerollOn(frame) },
      explode: explodeOn ? { name: exploding, on: explodeOn(frame) } : undefined,
      min: min?.(frame),
      max: max?.(frame),
      keep: keep && kept && { name: keep, count: kept(frame) },
      success: success?.(frame),
      double: double?.(frame),
      failure: failure?.(frame),
    }),
  };
}

export interface RollForm {
  readonly explodes: boolean;
  readonly fill: Filled<Addend[]>;
}

function term(source: Source): RollForm {
  take(source, /(?:)/y);
  const digitDice = new RegExp(`^1?d(${DIGIT_DICE.join('|')})(?!\\d)`, 'i').exec(source.text.slice(source.at))?.[1];
  if (digitDice)
    fail(source.part, `d${digitDice} is read in two ways. For one die of that size, write 1d(${digitDice})`);
  const first = operand(source);
  if (!takeHere(source, /d(?=[\d(%]|f(?![a-z]))/iy)) {
    if (!first) return expected(source, 'dice, a number or a (formula)');
    const { type, run } = first;
    if (type === 'dice') return { explodes: false, fill: (frame) => [...(run(frame) as PlainDice)] };
    if (type !== 'number') fail(source.part, `a term of a roll is a number or dice, not ${A_TYPE[type]}`);
    return { explodes: false, fill: (frame) => constant(run(frame) as number) };
  }
  const counted = first ? typed(source, first, 'number', 'a count of dice is') : () => 1;
  const fudge = takeHere(source, /f/iy) ? true : undefined;
  const sides = fudge ? () => 3 : takeHere(source, /%/y) ? () => 100 : number(source, 'the sides of a die');
  const steps = fudge ? undefined : suffixes(source, sides);
  return {
    explodes: steps?.explodes ?? false,
    fill(frame) {
      const count = counted(frame);
      return count < 1
        ? []
        : [{ sign: 1, of: { kind: 'pool', count, sides: sides(frame), fudge, ...steps?.fill(frame) } }];
    },
  };
}

/** Reads the rest of the source as a roll. */
export function rollForm(source: Source): RollForm {
  const terms: (RollForm & { readonly sign: string })[] = [];
  for (let sign: string | undefined = take(source, /[-+]/y) ?? '+'; sign; sign = take(source, /[-+]/y)) {
    terms.push({ sign, ...term(source) });
  }
  needEnd(source, '+, - or the next of a pool’s suffixes, in the order ro rr ! x xo !! min max kh kl dh dl s ds f,');
  return {
    explodes: terms.some(({ explodes }) => explodes),
    fill: (frame) => terms.flatMap(({ sign, fill }) => (sign === '-' ? negated(fill(frame)) : fill(frame))),
  };
}
