import { addsDice, type Condition, keptOf, type Pool, type Step } from '../../core/dice/expression.ts';
import { countedUpTo, divides, explodesInVain, normalPool, poolFlaw } from '../../core/dice/normal-form.ts';
import { conditionText, DIGIT_DICE } from '../../core/dice/spelling.ts';
import type { Advantage } from './comment.ts';
import { asTest, inPlaceOf, refuseDoubts } from './doubts.ts';
import type { Reading, Scanner } from './scanner.ts';
import { STEPS } from './spellings.ts';
import { readSuffixes, type Suffix } from './suffixes.ts';

export interface TypedPool {
  readonly pool: Pool;
  readonly at: number;
  /** A bare comparison that turned out to test the whole roll. */
  readonly test?: Condition;
  /** The edits that would roll two dice in place of its one. */
  twice(keep: Advantage): Reading;
}

/** Where a pool stands: the roll's body begins at `body` and the pool at `at`, with its `count` if one was typed. */
export interface Place {
  readonly body: number;
  readonly at: number;
  readonly count?: number;
}

/** The steps that must be written in their order. Counts may stand anywhere that no keep follows. */
const ORDER: readonly Step[] = ['reroll', 'explode', 'min', 'max', 'keep'];
const ORDER_IN_WORDS = 'write rerolls, then explosions, min, max, a keep or drop, and counts';

const ONE_OF: Partial<Record<Step, string>> = {
  explode: 'explosion',
  keep: 'keep or drop',
  success: 'count of successes',
  double: 'count of doubles',
  failure: 'count of failures',
};

/** With this many dice kept, nobody means a low target for their sum. */
const PLAINLY_A_COUNT = 4;

/** Tags, and then more arithmetic. `//` begins a comment unless a number follows. */
const MORE_BODY = /(?:\[[^[\]]*\] *)*(?:[-+*×]|\/(?!\/(?! *\d)))/y;

const stepOf = ({ means }: Suffix): Step => STEPS[means];
const isCount = (suffix: Suffix): boolean => !ORDER.includes(stepOf(suffix));

function readSides(input: Scanner): Pick<Pool, 'sides' | 'fudge'> {
  if (input.take(/%/y)) return { sides: 100 };
  if (input.take(/f/y)) return { sides: 3, fudge: true };
  const bracketed = input.take(/\(/y);
  const sides = input.number() ?? input.fail('expected the number of sides, % or F');
  if (bracketed && !input.take(/\)/y)) input.fail('expected ), as the sides are one number');
  return { sides };
}

function argumentOf(input: Scanner, suffix: Suffix, top: number): Condition {
  const { name, on, n, number, alone, condition } = suffix;
  if (on) return on;
  if (n !== undefined && number) return { comparison: number, n };
  if (n === undefined && alone) return { comparison: '=', n: alone === 'top' ? top : alone };
  const wanted = condition ? `a condition, as in ${name}>=5` : `a number, as in ${name}2`;
  return input.fail(`${name} needs ${wanted}, with no space before it`, suffix.at);
}

function withSuffix(input: Scanner, pool: Pool, suffix: Suffix): Pool {
  const step = stepOf(suffix);
  if (pool[step] !== undefined) input.fail(`dice take one ${ONE_OF[step] ?? step}`, suffix.at);
  const on = argumentOf(input, suffix, pool.sides);
  if (step === 'reroll' || step === 'explode') return { ...pool, [step]: { name: suffix.means, on } };
  if (step === 'keep') return { ...pool, keep: { name: suffix.means, count: on.n } as Pool['keep'] };
  return { ...pool, [step]: step === 'min' || step === 'max' ? on.n : on };
}

function checkOrder(input: Scanner, suffixes: readonly Suffix[]): void {
  for (const [index, suffix] of suffixes.entries()) {
    const rank = ORDER.indexOf(stepOf(suffix));
    const isLater = (other: Suffix): boolean =>
      isCount(other) ? stepOf(suffix) === 'keep' : ORDER.indexOf(stepOf(other)) > rank;
    if (rank >= 0 && suffixes.slice(0, index).some(isLater)) input.fail(`out of order: ${ORDER_IN_WORDS}`, suffix.at);
  }
}

function checkPool(input: Scanner, pool: Pool, suffixes: readonly Suffix[], at: number, sidesAt: number): void {
  const [step, problem] = poolFlaw(pool) ?? [];
  if (!problem) return;
  const typed = (wanted?: Step): Suffix | undefined => suffixes.find((suffix) => stepOf(suffix) === wanted);
  const explosion = step === 'keep' && explodesInVain(pool) ? typed('explode') : undefined;
  const readings: Reading[] = explosion
    ? ['o', ''].map((name) => [inPlaceOf(explosion, name && `${name}${pool.sides}`)])
    : [];
  input.fail(problem, typed(step)?.at ?? (step === 'sides' ? sidesAt : at), readings);
}

/** What a bare comparison means, given the pool with all its named suffixes. */
function readingOf(bare: Suffix, pool: Pool, isLast: boolean, isBody: boolean): 'test' | 'count' | undefined {
  const on = bare.on as Condition;
  if (pool.fudge) return undefined;
  const kept = keptOf(pool, pool.count);
  const keepsOne = kept === 1 && (!addsDice(pool) || pool.keep?.name.startsWith('k'));
  const counts = pool.success ?? pool.double ?? pool.failure;
  const canTest = on.comparison !== '=' && isLast && isBody && !counts;
  if (canTest && (keepsOne || (!pool.explode && on.n > pool.sides))) return 'test';
  const plainly = on.comparison === '=' || !isLast || kept >= PLAINLY_A_COUNT;
  return plainly && !pool.success && divides(on, countedUpTo(pool)) ? 'count' : undefined;
}

function refuseBare(input: Scanner, bare: Suffix, body: number): never {
  const condition = conditionText(bare.on as Condition);
  const problem = condition.startsWith('=')
    ? 'this counts the dice that show a face, and a sum is tested with >= or <='
    : 'this could test the sum or count the dice that match';
  return input.fail(problem, bare.at, [asTest(bare, body, condition), [inPlaceOf(bare, `s${condition}`)]]);
}

function refuseDigitDie(input: Scanner, at: number, end: number, sides: number): never {
  const digits = sides === 66 ? '1d6*10+1d6' : '1d6*100+1d6*10+1d6';
  const problem = `d${sides} is a d6 for each digit in many games, and one die of ${sides} sides in most rollers`;
  return input.fail(problem, at, [[[at, end, `(${digits})`]], [[at, end, `1d(${sides})`]]]);
}

/** Reads a pool from its `d` on. */
export function readPool(input: Scanner, { body, at, count }: Place): TypedPool {
  const letter = input.at();
  input.take(/d/y);
  const sidesAt = input.at();
  const plain: Pool = { kind: 'pool', count: count ?? 1, ...readSides(input) };
  const sidesEnd = input.end();
  const suffixes = readSuffixes(input);
  const keepAt = suffixes.findLast((suffix) => !isCount(suffix))?.end ?? sidesEnd;
  const twice = (keep: Advantage, from: number = at): Reading => [
    [from, letter, '2'],
    [keepAt, keepAt, ` ${keep}1`],
  ];

  const before = input.plain.slice(body, at).trim();
  if (count === undefined && (before === '+' || before === '-')) {
    const problem = `${before}d means ${before === '+' ? '' : 'dis'}advantage in some rollers`;
    input.fail(problem, body, [twice(before === '+' ? 'kh' : 'kl', body), [[at, at, '1']]]);
  }
  if (plain.count === 1 && DIGIT_DICE.includes(plain.sides) && input.plain[sidesAt] !== '(') {
    refuseDigitDie(input, at, sidesEnd, plain.sides);
  }
  const named = suffixes.filter(({ name }) => name !== '');
  if (plain.fudge && named[0]) input.fail('Fudge dice take no suffix', named[0].at);
  checkPool(input, plain, [], at, sidesAt);
  refuseDoubts(input, { top: plain.sides, suffixes, body });
  checkOrder(input, suffixes);

  let pool = named.reduce((so, suffix) => withSuffix(input, so, suffix), plain);
  let test: Condition | undefined;
  if (explodesInVain(pool)) checkPool(input, pool, suffixes, at, sidesAt);
  const isBody = (before === '' || before === '+') && !input.sees(MORE_BODY);
  for (const bare of suffixes.filter(({ name }) => name === '')) {
    const reading = readingOf(bare, pool, bare === suffixes.at(-1), isBody) ?? refuseBare(input, bare, body);
    if (reading === 'test') test = bare.on;
    else pool = withSuffix(input, pool, bare);
  }
  checkPool(input, pool, suffixes, at, sidesAt);
  return { pool: normalPool(pool), at, test, twice };
}
