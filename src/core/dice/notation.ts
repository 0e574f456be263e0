import * as z from 'zod';
import {
  COMPARISONS,
  type Comparison,
  DICE_LIMITS,
  diceAskedFor,
  type Expression,
  isPool,
  type Pool,
  type Sign,
  type Term,
} from './expression.ts';
import { type Reader, reader } from './reader.ts';

export type { Expression } from './expression.ts';

/** A command's dice, as typed. `parseDice` reads them. */
export const diceField: z.ZodString = z
  .string()
  .min(1, 'must not be empty')
  .max(DICE_LIMITS.length, `must be at most ${DICE_LIMITS.length} characters`)
  .meta({ description: 'Dice such as 2d6+3, d20, d%, 4d6kh3, 2d20kl1, 3d6!, 5d10>=7 or 4dF', 'x-text': 'line' });

const TOO_MANY = `a roll has 1 to ${DICE_LIMITS.dice} dice in all`;

function readDie(input: Reader): Pick<Pool, 'sides' | 'fudge'> {
  if (input.take('%')) return { sides: 100 };
  if (input.take('f')) return { sides: 3, fudge: true };
  const at = input.at();
  const sides = input.number() ?? input.fail('expected the number of sides, % or F');
  if (sides < 1 || sides > DICE_LIMITS.sides) input.fail(`a die has 1 to ${DICE_LIMITS.sides} sides`, at);
  return { sides };
}

function readExplode(input: Reader, fudge: boolean): Pick<Pool, 'explode'> {
  const at = input.at();
  if (input.take('!=')) input.fail('!= could mean "explode" or "not equal"; use >= or <=', at);
  if (!input.take('!')) return {};
  return fudge ? input.fail('Fudge dice do not explode', at) : { explode: true };
}

function readKeep(input: Reader, rolled: number): Pick<Pool, 'keep'> {
  if (!input.take('k')) return {};
  const end = input.take('h') ? 'highest' : input.take('l') ? 'lowest' : input.fail('expected kh or kl');
  const at = input.at();
  const count = input.number() ?? 1;
  if (count < 1 || count > rolled) input.fail(`keep at least 1 die and at most the ${rolled} rolled`, at);
  return { keep: { end, count } };
}

function readSuccess(input: Reader): Pick<Pool, 'success'> {
  const comparison = (Object.keys(COMPARISONS) as Comparison[]).find((signs) => input.take(signs));
  if (!comparison) return {};
  const at = input.at();
  const target = input.number() ?? input.fail('expected the number to compare each die with');
  if (target > DICE_LIMITS.sides) input.fail(`no die shows more than ${DICE_LIMITS.sides}`, at);
  return { success: { comparison, target } };
}

function readTerm(input: Reader, sign: Sign, diceLeft: number): Term {
  const at = input.at();
  const number = input.number();
  if (!input.take('d')) {
    if (number === undefined) return input.fail('expected dice such as 2d6, or a number');
    if (number > DICE_LIMITS.constant) input.fail(`a number is at most ${DICE_LIMITS.constant}`, at);
    return { sign, constant: number };
  }
  const count = number ?? 1;
  if (count < 1 || count > diceLeft) input.fail(TOO_MANY, at);
  const die = readDie(input);
  const explode = readExplode(input, die.fudge === true);
  return { sign, count, ...die, ...explode, ...readKeep(input, count), ...readSuccess(input) };
}

function readSign(input: Reader): Sign | undefined {
  if (input.take('-')) return -1;
  return input.take('+') ? 1 : undefined;
}

/**
 * Reads dice notation, or refuses it with the character at fault. Old entries are parsed again on replay, so what
 * this accepts must keep its meaning.
 *
 *     roll = [sign] term {sign term}
 *     term = number | [number] "d" (number | "%" | "F") ["!"] [("kh" | "kl") [number]] [comparison number]
 */
export function parseDice(text: string): Expression {
  const input = reader(text);
  const start = input.at();
  const terms: Term[] = [];
  do {
    const sign = readSign(input) ?? (terms.length === 0 ? 1 : input.fail('expected +, - or the end of the roll'));
    const at = input.at();
    terms.push(readTerm(input, sign, DICE_LIMITS.dice - diceAskedFor(terms)));
    if (diceText(terms).length > DICE_LIMITS.length) {
      input.fail(`the roll passes ${DICE_LIMITS.length} characters when written in full`, at);
    }
  } while (!input.done());
  return terms.some(isPool) ? terms : input.fail('expected some dice, such as 2d6+3', start);
}

/** One term, without its sign. */
export function termText(term: Term): string {
  if (!isPool(term)) return String(term.constant);
  const { count, sides, fudge, explode, keep, success } = term;
  return [
    `${count}d${fudge ? 'F' : sides}`,
    explode ? '!' : '',
    keep ? `k${keep.end[0]}${keep.count}` : '',
    success ? `${success.comparison}${success.target}` : '',
  ].join('');
}

/** The normal spelling, which `parseDice` reads back to the same expression and `diceField` accepts. */
export const diceText = (expression: Expression): string =>
  expression
    .map((term) => (term.sign < 0 ? '-' : '+') + termText(term))
    .join('')
    .replace(/^\+/, '');
