import { LRUCache } from 'lru-cache';
import type { Distribution, RollReport } from '../rules/contract.ts';
import { attempt, Refusal } from '../rules/refusal.ts';
import { counted, type Sentence, say, strong } from '../rules/sentence.ts';
import { faceValue, isPool, type Pool } from './expression.ts';
import { parseDice, termText } from './notation.ts';
import { OR_MORE, totalDistribution } from './odds.ts';
import { type DiceResult, type RolledTerm, rolledTerms } from './roll.ts';

const LONGEST_TELLING = 300;
/** How many faces of each list to show: the first of these that fits. */
const FACES_SHOWN = [100, 40, 20, 10, 5, 2];
const STOPPED = 'explosions stopped at 1,000 dice';

const termsOf = (result: DiceResult): RolledTerm[] => rolledTerms(parseDice(result.dice), result.faces);

const successCount = (count: number): string => counted(count, 'success', 'successes');

function faceText(pool: Pool, face: number): string {
  const value = faceValue(pool, face);
  if (pool.fudge && value > 0) return `+${value}`;
  return pool.explode && face === pool.sides ? `${value}!` : String(value);
}

function faceList(pool: Pool, faces: readonly number[], joint: string, most: number = faces.length): string {
  const shown = faces.slice(0, most).map((face) => faceText(pool, face));
  return (faces.length > most ? [...shown, `… ${faces.length - most} more`] : shown).join(joint);
}

function termWorking({ term, kept, dropped, value }: RolledTerm, most: number): string {
  if (!isPool(term)) return String(value);
  const aside = dropped.length > 0 ? ` (dropped ${faceList(term, dropped, ', ', most)})` : '';
  if (term.success) return `${successCount(value)} (${faceList(term, kept, ', ', most)})${aside}`;
  const list = faceList(term, kept, term.fudge ? ', ' : ' + ', most);
  return term.fudge || (term.sign < 0 && kept.length > 1) ? `(${list})${aside}` : list + aside;
}

const working = (terms: readonly RolledTerm[], most: number): string =>
  terms
    .map((rolled) => `${rolled.term.sign < 0 ? '-' : '+'} ${termWorking(rolled, most)}`)
    .join(' ')
    .replace(/^\+ /, '')
    .replace(/^- /, '-');

/** "4d6kh3+1: 5 + 4 + 3 (dropped 1) + 1 = 13", in at most 300 characters. It ends in the total, with no full stop. */
export function tellDice(result: DiceResult): Sentence {
  const terms = termsOf(result);
  const head = result.capped ? `${result.dice} (${STOPPED})` : result.dice;
  const room = LONGEST_TELLING - `${head}:  = ${result.total}`.length;
  const most = FACES_SHOWN.find((shown) => working(terms, shown).length <= room);
  const shown = most === undefined ? counted(result.faces.flat().length, 'die', 'dice') : working(terms, most);
  const total = strong(result.total);
  return shown === String(result.total) ? say`${head}: ${total}` : say`${head}: ${shown} = ${total}`;
}

function explainTerm({ term, faces, kept, value }: RolledTerm): string[] {
  const verb = term.sign < 0 ? 'Subtract' : 'Add';
  if (!isPool(term)) return [`${verb} ${value}.`];
  const { explode, keep, success } = term;
  const extra = counted(faces.length - term.count, 'more die', 'more dice');
  return [
    `${termText(term)} rolls ${faceList(term, faces, ', ')}.`,
    explode && `Each ${term.sides} explodes, which gave ${extra}.`,
    keep && `Keep the ${keep.end} ${keep.count}: ${faceList(term, kept, ', ')}.`,
    success && `Count the dice ${success.comparison} ${success.target}: ${successCount(value)}.`,
    `${verb} ${value}.`,
  ].filter((step) => step !== undefined);
}

/** The roll step by step, with every face. */
export const explainDice = (result: DiceResult): Sentence[] => [
  ...termsOf(result).flatMap((term) => explainTerm(term).map((step) => [step])),
  ...(result.capped ? [say`The ${STOPPED}.`] : []),
  say`The total is ${strong(result.total)}.`,
];

/** A tally of luck asks for the odds of every roll in a game, so each gets a small part of what one question may cost. */
const REPORT_SHARE = 0.1;

/** By normal spelling, and `false` for a roll that is too large. The size counts outcomes: a few megabytes in all. */
const distributions = new LRUCache<string, Distribution | false>({
  maxSize: 30_000,
  sizeCalculation: (distribution) => 10 + (distribution ? distribution.outcomes.length : 0),
  memoMethod: (dice) => {
    const distribution = attempt(() => totalDistribution(parseDice(dice), REPORT_SHARE));
    return distribution instanceof Refusal ? false : distribution;
  },
});

function outcomes({ dice, total }: DiceResult): ReturnType<RollReport['outcomes']> {
  const of = distributions.memo(dice);
  if (!of) return [];
  const last = of.outcomes.at(-1)?.outcome ?? '';
  return [{ outcome: last.endsWith(OR_MORE) && total >= Number.parseInt(last, 10) ? last : String(total), of }];
}

/** The dice of a plain roll, for luck and the roll's page. It has no outcome if its odds are costly or not exact. */
export const diceReport = (result: DiceResult, seat: number, label: string): RollReport => ({
  seat,
  label,
  dice: parseDice(result.dice)
    .filter(isPool)
    .flatMap((pool, index) => (result.faces[index] ?? []).map((face) => [pool.sides, face] as const)),
  outcomes: () => outcomes(result),
});
