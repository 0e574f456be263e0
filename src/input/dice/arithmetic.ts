import type { Formula, Rounding, Sign, Term } from '../../core/dice/expression.ts';
import { productOf, sumOf } from '../../core/dice/normal-form.ts';
import { readPool, type TypedPool } from './pool.ts';
import type { Reading, Scanner } from './scanner.ts';

/** A division, from the start of its product up to the end of its divisor. */
export interface Division {
  readonly from: number;
  readonly slash: number;
  readonly to: number;
  /** Whether it ends an added term of the outermost sum, where every roller rounds it down. */
  plain?: boolean;
}

/** A roll's body while it is read: where it begins, its pools, and its divisions that name no rounding. */
export interface Body {
  readonly input: Scanner;
  readonly at: number;
  readonly pools: TypedPool[];
  readonly divisions: Division[];
}

export const rounded = ({ from, to }: Division, rounding: Rounding): Reading => [
  [from, from, `${rounding}(`],
  [to, to, ')'],
];

function skipTags(input: Scanner): void {
  while (input.sees(/\[/y)) if (!input.take(/\[[^[\]]*\]/y)) input.fail('a tag ends in ], and has no [ inside');
}

function close(input: Scanner, bracket: RegExp, expected: string): void {
  if (!input.take(bracket)) input.fail(`expected ${expected}`);
}

function readList(body: Body): Formula[] {
  const sums = [readSum(body)];
  while (body.input.take(/,/y)) sums.push(readSum(body));
  return sums;
}

/** `(a)`, or the highest or lowest of several sums: `(a,b)kh1`, `{a,b}kl1`. */
function readBrackets(body: Body, braces: boolean): Formula {
  const { input } = body;
  const of = readList(body);
  if (braces && of.length < 2) input.fail('expected a comma, as braces hold two or more sums');
  close(input, braces ? /\}/y : /\)/y, braces ? '}' : ')');
  if (of.length < 2) return of[0] as Formula;
  const keep = input.take(braces ? /k([hl]?)(?:0*1)?(?![\da-z])/y : /k([hl])(?:0*1)?(?![\da-z])/y);
  if (!keep) return input.fail('expected kh1 or kl1, to keep one of these sums');
  return { kind: 'call', name: keep[1] === 'l' ? 'min' : 'max', of };
}

function readCall(body: Body, name: string): Formula {
  const { input } = body;
  if (name !== 'abs' && name !== 'min' && name !== 'max') return readProduct(body, name as Rounding);
  const of = name === 'abs' ? [readSum(body)] : readList(body);
  if (name !== 'abs' && of.length < 2) input.fail(`expected a comma, as ${name} takes two or more sums`);
  close(input, /\)/y, ')');
  return { kind: 'call', name, of };
}

/** `dd66`: one die for the tens and one for the units. */
function readDigitDice(body: Body): Formula {
  const { input } = body;
  const at = input.at();
  const digits = input.take(/dd([2-9])([2-9])(?!\d)/y) ?? input.fail('dd takes two digits from 2 to 9, as in dd66');
  if (/^[-+] *$/.test(input.plain.slice(body.at, at))) {
    const problem = 'a sign before d means advantage or disadvantage in some rollers';
    input.fail(problem, body.at, [[[at, input.end(), `(${digits[0]})`]]]);
  }
  const die = (sides: string | undefined): Formula => {
    const pool = { kind: 'pool', count: 1, sides: Number(sides) } as const;
    body.pools.push({ pool, at, twice: () => [] });
    return pool;
  };
  return sumOf([
    { sign: 1, of: productOf(die(digits[1]), { kind: 'number', n: 10 }) },
    { sign: 1, of: die(digits[2]) },
  ]);
}

function refuseAfterNumber(input: Scanner, at: number, n: number): void {
  const [end, next] = [input.end(), input.at()];
  if (input.spaced() && input.sees(/d *(?:[\d%(]|f(?!\p{L}))/uy)) {
    const readings = ['', '#'].map((joint): Reading => [[end, next, joint]]);
    input.fail('a space before d makes the number a repeat in some rollers', next, readings);
  }
  if (!input.spaced() && input.sees(/k\d/y)) {
    input.fail('roll and keep needs its dice', next, [[[at, next + 1, `${n}d10!!kh`]]]);
  }
}

function readFactor(body: Body): Formula {
  const { input } = body;
  const at = input.at();
  const bracket = input.take(/[({]/y);
  if (bracket) return readBrackets(body, bracket[0] === '{');
  const call = input.take(/(floor|ceil|round|abs|min|max) *\(/y);
  if (call) return readCall(body, call[1] as string);
  if (input.sees(/dd/y)) return readDigitDice(body);
  const n = input.number();
  if (input.sees(/d/y) && (n === undefined || !input.spaced())) {
    const typed = readPool(input, { body: body.at, at, count: n });
    body.pools.push(typed);
    return typed.pool;
  }
  if (n === undefined) return input.fail('expected dice such as 2d6, or a number');
  refuseAfterNumber(input, at, n);
  return { kind: 'number', n };
}

function readDivisor(input: Scanner, from: number): Division & { readonly by: number } {
  const slash = input.at();
  const doubled = input.take(/\/\/?/y)?.[0] === '//';
  const at = input.at();
  const by = input.number() ?? input.fail('expected the whole number to divide by');
  if (by < 1) input.fail('nothing can be divided by 0', at);
  skipTags(input);
  const division = { from, slash, to: input.end(), by };
  if (!doubled) return division;
  const reading: Reading = [[slash, slash + 1, ''], ...rounded(division, 'floor')];
  return input.fail('// divides in some rollers and starts a comment in others', slash, [reading]);
}

/** With a `rounding`, the product is that call's, and is read up to the call's closing bracket. */
function readProduct(body: Body, rounding?: Rounding): Formula {
  const { input } = body;
  const from = input.at();
  let product = readFactor(body);
  for (;;) {
    skipTags(input);
    if (input.take(/[*×]/y)) product = productOf(product, readFactor(body));
    else if (input.sees(/\/(?!\/(?! *\d))/y)) {
      const { by, ...division } = readDivisor(input, from);
      if (rounding && input.take(/\)/y)) return { kind: 'quotient', rounding, of: product, by };
      body.divisions.push(division);
      product = { kind: 'quotient', rounding: 'floor', of: product, by };
    } else if (rounding) input.fail(`${rounding} holds one division, as in ${rounding}((2d6+1)/2)`);
    else return product;
  }
}

function readSign(input: Scanner): Sign | undefined {
  const sign = input.take(/[-+]/y)?.[0];
  return sign === undefined ? undefined : sign === '-' ? -1 : 1;
}

export function readSum(body: Body): Formula {
  const { input } = body;
  const outermost = input.at() === body.at;
  const terms: Term[] = [];
  for (let first: Sign | undefined = 1; first; first = readSign(input)) {
    const sign = first === (readSign(input) ?? 1) ? 1 : -1;
    terms.push({ sign, of: readProduct(body) });
    const last = body.divisions.at(-1);
    if (outermost && sign > 0 && last?.to === input.end()) last.plain = true;
  }
  return sumOf(terms);
}
