import { counted, type Sentence, say, strong } from '../rules/sentence.ts';
import { addsDice, type Condition, keepsLowest, type Pool } from './expression.ts';
import { storedDice } from './notation.ts';
import { repeatsOf } from './report.ts';
import type { DiceResult, Rolled, RolledDie } from './roll.ts';
import { formulaText, poolText } from './spelling.ts';

const LONGEST_TELLING = 300;
/** How many dice of each list to show: the first of these that fits. */
const DICE_SHOWN = [100, 40, 20, 10, 5, 2];
const STOPPED = 'stopped at 1,000 dice';

const successCount = (count: number): string => counted(count, 'success', 'successes');

const abridged = (items: readonly (string | number)[], joint: string, most: number = items.length): string =>
  (items.length > most ? [...items.slice(0, most), `… ${items.length - most} more`] : items).join(joint);

function faceText({ fudge }: Pool, face: number): string {
  return fudge ? (['-1', '0', '+1'][face - 1] as string) : String(face);
}

/** "6!" exploded, "6!+2" compounded, and "1→2" was raised. */
function dieText(pool: Pool, { faces, exploded, value }: RolledDie, most?: number): string {
  const shown = faces.map((face, index) => faceText(pool, face) + (index < exploded ? '!' : ''));
  const clamped = (pool.min ?? pool.max) !== undefined && value !== faces[0];
  return abridged(shown, '+', most) + (clamped ? `→${value}` : '');
}

function dieList(pool: Pool, dice: readonly RolledDie[], joint: string, most?: number): string {
  const texts = dice.map((die) => dieText(pool, die, most));
  return abridged(texts, joint, most);
}

/** With `tight`, the working is about to be subtracted, multiplied or divided, and so must hold together. */
function poolWorking(pool: Pool, { dice, value }: Rolled, most: number, tight: boolean): string {
  const kept = dice.filter((die) => die.kept);
  const dropped = dice.filter((die) => !die.kept);
  const replaced = dice.flatMap((die) => die.replaced);
  const asides = [
    ...(replaced.length > 0 ? [`rerolled ${abridged(replaced, ', ', most)}`] : []),
    ...(dropped.length > 0 ? [`dropped ${dieList(pool, dropped, ', ', most)}`] : []),
  ];
  const aside = asides.length > 0 ? ` (${asides.join('; ')})` : '';
  if (pool.success) return `${successCount(value)} (${dieList(pool, kept, ', ', most)})${aside}`;
  const list = dieList(pool, kept, pool.fudge ? ', ' : ' + ', most);
  return pool.fudge || (tight && list.includes('+')) ? `(${list})${aside}` : list + aside;
}

/** A formula that is not a pool, with a text for each of its parts. */
function arithmetic({ formula, parts }: Rolled, textOf: (part: Rolled, tight: boolean) => string): string {
  const each = (tight: boolean): string[] => parts.map((part) => textOf(part, tight));
  switch (formula.kind) {
    case 'sum':
      return formula.terms
        .map(({ sign }, index) => `${sign < 0 ? '-' : '+'} ${textOf(parts[index] as Rolled, sign < 0)}`)
        .join(' ')
        .replace(/^\+ /, '')
        .replace(/^- /, '-');
    case 'product':
      return each(true).join(' × ');
    case 'quotient':
      return `${formula.rounding}(${each(true)} / ${formula.by})`;
    case 'call':
      return `${formula.name}(${each(false).join(', ')})`;
    default:
      return formulaText(formula);
  }
}

function working(rolled: Rolled, most: number, tight: boolean = false): string {
  if (rolled.formula.kind === 'pool') return poolWorking(rolled.formula, rolled, most, tight);
  const text = arithmetic(rolled, (part, held) => working(part, most, held));
  return tight && rolled.formula.kind === 'sum' ? `(${text})` : text;
}

const lengthOf = (sentence: Sentence): number =>
  sentence.map((part) => (typeof part === 'object' && 'strong' in part ? part.strong : part)).join('').length;

const verdictOf = (total: number | undefined): string => (total === 1 ? 'passed' : 'failed');

const inAll = ({ total, totals = [], tested }: DiceResult): Sentence =>
  tested ? say`${strong(total)} of ${totals.length} passed` : say`in all ${strong(total)}`;

/**
 * "4d6kh3+1: 5 + 4 + 3 (dropped 1) + 1 = 13", with no full stop. To fit 300 characters it shows fewer dice, but it
 * always has every repeat's total and every tested sum.
 */
export function tellDice(result: DiceResult): Sentence {
  const { dice, faces, total, totals, tested, capped } = result;
  const repeats = repeatsOf(result);
  const head = capped ? `${dice} (${STOPPED})` : dice;
  const sums = tested ?? totals ?? [total];

  const told = (workingOf: (rolled: Rolled) => string): Sentence => {
    const each = repeats.map((rolled, index) => {
      const [shown, sum] = [workingOf(rolled), String(sums[index])];
      const steps = shown === sum ? '' : `${shown} = `;
      return tested ? say`${steps}${sum}, ${strong(verdictOf(totals?.[index] ?? total))}` : say`${steps}${strong(sum)}`;
    });
    const parts = totals ? [...each, inAll(result)] : each;
    return say`${head}: ${parts.flatMap((part, index) => (index === 0 ? part : ['; ', ...part]))}`;
  };

  for (const most of DICE_SHOWN) {
    const sentence = told((rolled) => working(rolled, most));
    if (lengthOf(sentence) <= LONGEST_TELLING) return sentence;
  }
  if (!totals) return told(() => counted(faces.flat().length, 'die', 'dice'));
  const marked = sums.map((sum, index) => (tested ? `${sum} ${totals[index] === 1 ? '✓' : '✗'}` : sum));
  return say`${head}: ${marked.join(', ')}; ${inAll(result)}`;
}

const inWords = ({ comparison, n }: Condition): string =>
  comparison === '=' ? String(n) : `${n} or ${comparison === '>=' ? 'more' : 'less'}`;

function explainPool(pool: Pool, { dice, value }: Rolled): string[] {
  const { count, reroll, explode, min, max, keep, success, double, failure } = pool;
  const drawn = dice.map((die) =>
    [...die.replaced, dieText({ ...pool, min: undefined, max: undefined }, die)].join(' then '),
  );
  const kept = dice.filter((die) => die.kept);
  const rerolls = counted(dice.flatMap((die) => die.replaced).length, 'reroll');
  const extra = counted(dice.flatMap((die) => die.faces).length - count, 'more die', 'more dice');
  const how = addsDice(pool) ? (explode?.name === 'xo' ? ' once' : '') : ' into the same die';
  const end = keepsLowest(pool) === keep?.name.startsWith('k') ? 'lowest' : 'highest';
  const counts = [
    success && `Count each die of ${inWords(success)}`,
    double && `one more for each of ${inWords(double)}`,
    failure && `one less for each of ${inWords(failure)}`,
  ].filter((step) => step !== undefined);
  return [
    `${poolText(pool)} rolls ${drawn.join(', ')}.`,
    reroll && `Each ${inWords(reroll.on)} is rerolled${reroll.name === 'ro' ? ' once' : ''}, which took ${rerolls}.`,
    explode && `Each ${inWords(explode.on)} explodes${how}, which gave ${extra}.`,
    min === undefined ? undefined : `A die below ${min} counts as ${min}.`,
    max === undefined ? undefined : `A die above ${max} counts as ${max}.`,
    keep?.name.startsWith('k') ? `Keep the ${end} ${keep.count}: ${dieList(pool, kept, ', ')}.` : undefined,
    keep?.name.startsWith('d') ? `Drop the ${end} ${keep.count}, leaving ${dieList(pool, kept, ', ')}.` : undefined,
    success ? `${counts.join(', ')}: ${successCount(value)}.` : kept.length > 1 ? `They come to ${value}.` : undefined,
  ].filter((step) => step !== undefined);
}

/** The parts of a formula in turn, and then what is done with their values. */
function explainFormula(rolled: Rolled): string[] {
  const { formula, parts, value } = rolled;
  if (formula.kind === 'pool') return explainPool(formula, rolled);
  const step = arithmetic(rolled, (part) => (part.value < 0 ? `(${part.value})` : String(part.value)));
  const idle = step === String(value) || step === `(${value})`;
  return [...parts.flatMap(explainFormula), ...(idle ? [] : [`${step} = ${value}.`])];
}

/** The roll step by step, with every face. */
export function explainDice(result: DiceResult): Sentence[] {
  const { test, repeat } = storedDice(result.dice);
  const steps = repeatsOf(result).flatMap((rolled, index) => [
    ...(repeat > 1 ? [`Roll ${index + 1} of ${repeat}.`] : []),
    ...explainFormula(rolled),
    ...(test
      ? [
          `The test needs ${inWords(test)}, so ${rolled.value} has ${verdictOf(result.totals?.[index] ?? result.total)}.`,
        ]
      : []),
  ]);
  return [
    ...steps.map((step) => [step]),
    ...(result.capped ? [say`Rerolls and explosions ${STOPPED}.`] : []),
    test ? say`The total counts passes, and is ${strong(result.total)}.` : say`The total is ${strong(result.total)}.`,
  ];
}
