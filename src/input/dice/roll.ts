import { type Condition, DICE_LIMITS, type Expression } from '../../core/dice/expression.ts';
import { DICE_IN_ALL, limitPassed } from '../../core/dice/normal-form.ts';
import { spelled } from '../../core/dice/spelling.ts';
import { type Body, readSum, rounded } from './arithmetic.ts';
import { type Advantage, readComment } from './comment.ts';
import { type Reading, type Scanner, scanner } from './scanner.ts';
import { readComparison } from './suffixes.ts';

export interface TypedRoll {
  readonly expression: Expression;
  /** Without its mark. */
  readonly comment?: string;
}

function readRepeats(input: Scanner): number {
  const at = input.at();
  const repeat = input.number() ?? input.fail('expected how many times to roll');
  return repeat < 1 ? input.fail('a roll is made at least once', at) : repeat;
}

/** `6#4d6` and `6 4d6`. */
function readLeadingRepeats(input: Scanner): number {
  const times = input.sees(/(\d+ *)[x×] *(?:\( *)?\d*d/y);
  if (times) {
    const at = times.index + (times[1] as string).length;
    const readings = ['#', '*'].map((sign): Reading => [[at, at + 1, sign]]);
    input.fail('this repeats the roll in some rollers and multiplies it in others', at, readings);
  }
  if (!input.sees(/\d+(?: *#| +\d)/y)) return 1;
  const repeat = readRepeats(input);
  input.take(/#/y);
  return repeat;
}

/** The end of `repeat(4d6, 6)`. */
function readTrailingRepeats(input: Scanner): number {
  if (!input.take(/,/y)) input.fail('expected a comma and how many times to roll, as in repeat(4d6, 6)');
  const repeat = readRepeats(input);
  return input.take(/\)/y) ? repeat : input.fail('expected )');
}

function readTest({ input, pools }: Body): Condition | undefined {
  if (pools[0]?.test) return pools[0].test;
  if (input.sees(/=/y)) input.fail('a sum is tested with >= or <=');
  return input.sees(/[<>≥≤]/y) && readComparison(input, false);
}

/** Rollers round a division at different moments, and so agree only on one that is simply added. */
function checkDivisions({ input, divisions }: Body, test: Condition | undefined): void {
  const doubtful = divisions.find(({ plain }, index) => test || !plain || index > 0);
  if (!doubtful) return;
  const readings = (['floor', 'ceil'] as const).map((way) => divisions.flatMap((one) => rounded(one, way)));
  input.fail('rollers round this division differently', doubtful.slash, readings);
}

function checkDice({ input, pools, at: start }: Body, repeat: number): void {
  if (pools.length === 0) input.fail('expected some dice, such as 2d6+3', start);
  let dice = 0;
  for (const { pool, at } of pools) {
    dice += repeat * pool.count;
    if (dice > DICE_LIMITS.dice) input.fail(DICE_IN_ALL, at);
  }
}

/** Advantage belongs to the first d20, or else to a roll's only die. */
function rollTwice({ pools }: Body, keep: Advantage): Reading | undefined {
  const single = pools.filter(({ pool }) => pool.count === 1);
  return (single.find(({ pool }) => pool.sides === 20) ?? (pools.length === 1 ? single[0] : undefined))?.twice(keep);
}

/** Reads a whole roll in any spelling. Throws a `Misread`. */
export function readRoll(text: string): TypedRoll {
  const input = scanner(text);
  const start = input.at();
  const leading = input.take(/repeat *\(/y) ? undefined : readLeadingRepeats(input);
  const body: Body = { input, at: input.at(), pools: [], divisions: [] };
  const sum = readSum(body);
  const test = readTest(body);
  const repeat = leading ?? readTrailingRepeats(input);
  const comment = readComment(input, (keep) => rollTwice(body, keep));
  checkDice(body, repeat);
  checkDivisions(body, test);
  const expression = spelled(repeat, sum, test);
  const problem = limitPassed(expression);
  return problem ? input.fail(problem, start) : { expression, comment };
}
