import { DICE_LIMITS, type Expression } from '../../core/dice/expression.ts';
import { problemAt } from '../../core/dice/reader.ts';
import { invalid } from '../../core/rules/refusal.ts';
import { readRoll, type TypedRoll } from './roll.ts';
import { Misread } from './scanner.ts';

/** Each doubt in a roll multiplies its readings. These bound the answer, and the work of finding it. */
const MOST_OFFERS = 8;
const MOST_TRIES = 100;

function tryReading(text: string): TypedRoll | Misread {
  try {
    return readRoll(text);
  } catch (error) {
    if (error instanceof Misread) return error;
    throw error;
  }
}

/** The rolls that a refused text may have meant. A rewrite that is in doubt itself gives its own readings. */
function rollsMeant({ rewrites }: Misread): TypedRoll[] {
  const rolls = new Map<string, TypedRoll>();
  const waiting = [...rewrites];
  for (let tries = 0; tries < MOST_TRIES && waiting.length > 0 && rolls.size < MOST_OFFERS; tries++) {
    const read = tryReading(waiting.shift() as string);
    if (read instanceof Misread) waiting.unshift(...read.rewrites);
    else rolls.set(read.expression.text, read);
  }
  return [...rolls.values()];
}

const EITHER = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/**
 * Reads dice as people type them, or refuses them with the character at fault. If rollers read the text differently,
 * the refusal's `offers` has the roll in each reading, in normal spelling, and its `comment` has the one that was typed.
 */
export function readDice(text: string): TypedRoll {
  // No character is more than two code units, so a longer text need not be looked at.
  const characters = [...text.slice(0, 2 * DICE_LIMITS.length + 1)];
  if (characters.length > DICE_LIMITS.length) invalid('dice', `must be at most ${DICE_LIMITS.length} characters`);
  const read = tryReading(text);
  if (!(read instanceof Misread)) return read;
  const problem = problemAt(characters, read.at, read.message);
  const rolls = rollsMeant(read);
  if (rolls.length === 0) return invalid('dice', problem);
  const offers = rolls.map(({ expression }) => expression.text);
  const comment = rolls[0]?.comment;
  return invalid('dice', `${problem}. Write ${EITHER.format(offers)}`, { offers, ...(comment && { comment }) });
}

/** Reads dice in any spelling, for `rollDice`. Its `text` is the normal spelling. Throws a `Refusal`. */
export const parseDice = (text: string): Expression => readDice(text).expression;
