import {
  addUp,
  DICE_LIMITS,
  type Expression,
  type Formula,
  keptOf,
  type Pool,
  type Sign,
} from '../../dice/expression.ts';
import { limitPassed, normalPool, poolFlaw, sumOf } from '../../dice/normal-form.ts';
import { DIGIT_DICE, formulaText, spelled } from '../../dice/spelling.ts';

/** Sums of constants and pools: a book's plain dice, and its rolls once their numbers are filled in. */

export interface Addend {
  readonly sign: Sign;
  readonly of: Pool | Extract<Formula, { kind: 'number' }>;
}

/** No pool of these has any step but `keep`. None at all is written `0`. */
export type PlainDice = readonly Addend[];

export const constant = (n: number): Addend[] =>
  n === 0 ? [] : [{ sign: n < 0 ? -1 : 1, of: { kind: 'number', n: Math.abs(n) } }];

export const negated = (addends: readonly Addend[]): Addend[] =>
  addends.map(({ sign, of }) => ({ sign: sign < 0 ? 1 : -1, of }));

export const hasDie = (addends: readonly Addend[]): boolean => addends.some(({ of }) => of.kind === 'pool');

export const plainText = (terms: PlainDice): string => (terms.length > 0 ? formulaText({ kind: 'sum', terms }) : '0');

/** The roll in normal form, or what the notation has against its numbers. It must have a term. */
export function rollOf(addends: readonly Addend[]): Expression | string {
  for (const { of } of addends) {
    const flaw = of.kind === 'pool' && poolFlaw(of);
    if (flaw) return flaw[1];
  }
  const roll = spelled(
    1,
    sumOf(addends.map(({ sign, of }) => ({ sign, of: of.kind === 'pool' ? normalPool(of) : of }))),
  );
  if (hasDie(addends)) return limitPassed(roll) ?? roll;
  return roll.text.length > DICE_LIMITS.length ? `a roll has at most ${DICE_LIMITS.length} characters` : roll;
}

const TERM = /[ ]*([-+]?)[ ]*(?:(\d*)d(\d+|\(\d+\))(?:[ ]*(k[hl])(\d+))?|(\d+))[ ]*/y;

/** In normal form. Undefined if the text is not plain dice. */
export function readPlainDice(typed: string): PlainDice | undefined {
  const text = typed.replace(/[DKHL]/g, (capital) => capital.toLowerCase());
  const addends: Addend[] = [];
  TERM.lastIndex = 0;
  do {
    const first = TERM.lastIndex === 0;
    const [, signed, counted, sided = '', name, kept, number] = TERM.exec(text) ?? [];
    if (signed === undefined || (!first && !signed) || Number(number) > DICE_LIMITS.number) return undefined;
    const [count, sides] = [Number(counted || 1), Number(sided.replace(/[()]/g, ''))];
    if (count === 1 && DIGIT_DICE.includes(Number(sided))) return undefined;
    const keep = name === undefined ? undefined : { name: name as 'kh' | 'kl', count: Number(kept) };
    const pool: Addend[] = count > 0 ? [{ sign: 1, of: { kind: 'pool', count, sides, keep } }] : [];
    const term = number === undefined ? pool : constant(Number(number));
    addends.push(...(signed === '-' ? negated(term) : term));
  } while (TERM.lastIndex < text.length);
  if (addends.length > 0 && typeof rollOf(addends) === 'string') return undefined;
  return addends.map(({ sign, of }) => ({ sign, of: of.kind === 'pool' ? normalPool(of) : of }));
}

export function repeatDice(dice: PlainDice, times: number): PlainDice {
  if (times <= 0) return [];
  const by = (n: number): number => Math.min(n * times, DICE_LIMITS.number);
  return dice.map(({ sign, of }) => ({
    sign,
    of:
      of.kind === 'number'
        ? { kind: 'number', n: by(of.n) }
        : { ...of, count: by(of.count), keep: of.keep && { name: of.keep.name, count: by(of.keep.count) } },
  }));
}

export const highestTotal = (dice: PlainDice): number =>
  addUp(
    dice.map(({ sign, of }) =>
      of.kind === 'number' ? sign * of.n : keptOf(of, of.count) * (sign > 0 ? of.sides : -1),
    ),
  );
