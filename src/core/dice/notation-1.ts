import { type Condition, DICE_LIMITS, type Expression, type Pool, type Sign, type Term } from './expression.ts';
import { DICE_IN_ALL, LARGEST_NUMBER, SIDES_OF_A_DIE } from './normal-form.ts';
import { type Reader, reader } from './reader.ts';

/** Some steps of a pool, with their spelling in notation 1. */
type Read<Steps extends keyof Pool> = readonly [steps: Pick<Pool, Steps>, text: string];

const COMPARISONS: Readonly<Record<string, (target: number) => Condition>> = {
  '>=': (n) => ({ comparison: '>=', n }),
  '<=': (n) => ({ comparison: '<=', n }),
  '>': (n) => ({ comparison: '>=', n: n + 1 }),
  '<': (n) => ({ comparison: '<=', n: n - 1 }),
  '=': (n) => ({ comparison: '=', n }),
};

function readDie(input: Reader): Read<'sides' | 'fudge'> {
  if (input.take('f')) return [{ sides: 3, fudge: true }, 'F'];
  const at = input.at();
  const sides = input.take('%') ? 100 : (input.number() ?? input.fail('expected the number of sides, % or F'));
  if (sides < 1 || sides > DICE_LIMITS.sides) input.fail(SIDES_OF_A_DIE, at);
  return [{ sides }, String(sides)];
}

function readExplode(input: Reader, { sides, fudge }: Pick<Pool, 'sides' | 'fudge'>): Read<'explode'> {
  const at = input.at();
  if (input.take('!=')) input.fail('!= could mean "explode" or "not equal"; use >= or <=', at);
  if (!input.take('!')) return [{}, ''];
  if (fudge) input.fail('Fudge dice do not explode', at);
  return [{ explode: { name: 'x', on: { comparison: '=', n: sides } } }, '!'];
}

function readKeep(input: Reader, rolled: number): Read<'keep'> {
  if (!input.take('k')) return [{}, ''];
  const name = input.take('h') ? 'kh' : input.take('l') ? 'kl' : input.fail('expected kh or kl');
  const at = input.at();
  const count = input.number() ?? 1;
  if (count < 1 || count > rolled) input.fail(`keep at least 1 die and at most the ${rolled} rolled`, at);
  return [{ keep: { name, count } }, name + count];
}

function readSuccess(input: Reader): Read<'success'> {
  const [signs, condition] = Object.entries(COMPARISONS).find(([typed]) => input.take(typed)) ?? [];
  if (!condition) return [{}, ''];
  const at = input.at();
  const target = input.number() ?? input.fail('expected the number to compare each die with');
  if (target > DICE_LIMITS.sides) input.fail(`no die shows more than ${DICE_LIMITS.sides}`, at);
  return [{ success: condition(target) }, `${signs}${target}`];
}

function readTerm(input: Reader, diceLeft: number): readonly [Term['of'], text: string] {
  const at = input.at();
  const n = input.number();
  if (!input.take('d')) {
    if (n === undefined) return input.fail('expected dice such as 2d6, or a number');
    if (n > DICE_LIMITS.number) input.fail(LARGEST_NUMBER, at);
    return [{ kind: 'number', n }, String(n)];
  }
  const count = n ?? 1;
  if (count < 1 || count > diceLeft) input.fail(DICE_IN_ALL, at);
  const [die, sides] = readDie(input);
  const suffixes = [readExplode(input, die), readKeep(input, count), readSuccess(input)];
  return [
    Object.assign({ kind: 'pool', count }, die, ...suffixes.map(([steps]) => steps)),
    `${count}d${sides}${suffixes.map(([, text]) => text).join('')}`,
  ];
}

function readSign(input: Reader): Sign | undefined {
  if (input.take('-')) return -1;
  return input.take('+') ? 1 : undefined;
}

/**
 * Reads the notation of edition 1, as it was typed. What it accepts, what that means and how it is spelled are frozen.
 * A comparison here always counts dice, and a pool need not be one that notation 2 allows.
 *
 *     roll = [sign] term {sign term}
 *     term = number | [number] "d" (number | "%" | "F") ["!"] [("kh" | "kl") [number]] [comparison number]
 */
export function readNotation1(typed: string): Expression {
  const input = reader(typed);
  const start = input.at();
  const terms: Term[] = [];
  let [text, dice] = ['', 0];
  do {
    const sign = readSign(input) ?? (terms.length === 0 ? 1 : input.fail('expected +, - or the end of the roll'));
    const at = input.at();
    const [of, spelling] = readTerm(input, DICE_LIMITS.dice - dice);
    text += (sign < 0 ? '-' : terms.length > 0 ? '+' : '') + spelling;
    dice += of.kind === 'pool' ? of.count : 0;
    terms.push({ sign, of });
    if (text.length > DICE_LIMITS.length) {
      input.fail(`the roll passes ${DICE_LIMITS.length} characters when written in full`, at);
    }
  } while (!input.done());
  if (dice === 0) input.fail('expected some dice, such as 2d6+3', start);
  return { text, repeat: 1, sum: { kind: 'sum', terms } };
}
