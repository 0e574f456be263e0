import type { Reading, Scanner } from './scanner.ts';
import { isSuffixName, WORD } from './spellings.ts';

export const MARKED_COMMENT = /#|(?:\/\/|!)(?= *\p{L}\p{M}*\p{L})/uy;

/** Which die a roll made twice keeps. */
export type Advantage = 'kh' | 'kl';

/** Words that change the roll in some rollers, so that they cannot pass as a comment with no mark. */
const ORDERS: ReadonlyMap<string, Advantage | undefined> = new Map([
  ['adv', 'kh'],
  ['advantage', 'kh'],
  ['dis', 'kl'],
  ['disadvantage', 'kl'],
  ...['keep', 'drop', 'reroll', 'explode', 'exploding', 'half'].map((word) => [word, undefined] as const),
]);

const SHORTEST = 3;
const MARK_IT = 'put # before a comment';

function checkUnmarked(input: Scanner, rollTwice: (keep: Advantage) => Reading | undefined): void {
  const at = input.at();
  const text = input.plain.slice(at).trimEnd();
  if (!/^[a-z]/.test(text)) input.fail(`expected +, - or the end of the roll${input.sees(WORD) ? `; ${MARK_IT}` : ''}`);
  const words = [...text.matchAll(new RegExp(WORD, 'gu'))];
  if (isSuffixName(words[0]?.[0])) input.fail(`a suffix goes straight after its dice; or ${MARK_IT}`);
  const sign = text.search(/[\d+*/<>=×≥≤]/);
  if (sign >= 0) input.fail(`this could be part of the roll; ${MARK_IT} that has numbers or signs`, at + sign);
  const orders = words.filter(([word]) => ORDERS.has(word));
  if (orders[0]) {
    const readings = orders.flatMap(([word]): Reading[] => {
      const keep = ORDERS.get(word);
      const twice = keep && rollTwice(keep);
      return twice ? [[...twice, [at, at, '#']]] : [];
    });
    const problem = `“${orders[0][0]}” changes the roll in some rollers; say it in the dice, or ${MARK_IT}`;
    input.fail(problem, at + orders[0].index, readings);
  }
  if (text.length < SHORTEST) input.fail(`expected +, - or the end of the roll; ${MARK_IT} this short`);
}

/**
 * Reads all that follows a roll's body, which must be nothing or a comment. It gives the comment without its mark.
 * `rollTwice` says how to give the roll advantage or disadvantage, if it can have them.
 */
export function readComment(input: Scanner, rollTwice: (keep: Advantage) => Reading | undefined): string | undefined {
  if (input.sees(/$/y)) return undefined;
  if (!input.spaced()) input.fail('expected +, - or the end of the roll');
  if (!input.take(MARKED_COMMENT)) checkUnmarked(input, rollTwice);
  return input.typedFrom(input.at()).trim() || undefined;
}
