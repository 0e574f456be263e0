import * as z from 'zod';
import {
  addUp,
  CALLS,
  DICE_LIMITS,
  diceAskedFor,
  dieValue,
  type Expression,
  type Formula,
  keepsLowest,
  keptOf,
  matches,
  multiply,
  type Pool,
  partsOf,
  ROUNDINGS,
  score,
} from './expression.ts';

const eachRepeat = z.array(z.int()).max(DICE_LIMITS.dice);

export const diceResult = z.strictObject({
  dice: z.string().min(1).max(DICE_LIMITS.length).describe('The roll, in its normal spelling'),
  faces: z
    .array(z.array(z.int().min(1).max(DICE_LIMITS.sides)).max(DICE_LIMITS.drawn))
    .max(DICE_LIMITS.dice)
    .describe('The faces of each pool in each repeat, as drawn. For dF, 1, 2 and 3 are -1, 0 and +1'),
  total: z.int().describe('A test gives 1 if it passes, else 0. A repeat gives the sum of its totals'),
  totals: eachRepeat.optional().describe('With a repeat, the total of each'),
  tested: eachRepeat.optional().describe('With a test, the sum that was compared in each repeat'),
  capped: z.literal(true).optional().describe('A reroll or an explosion was skipped, at 1,000 dice'),
});

export type DiceResult = z.infer<typeof diceResult>;

export interface RolledDie {
  /** The faces that were rerolled, and then those that stand: several if the die compounded. */
  readonly replaced: readonly number[];
  readonly faces: readonly number[];
  /** How many of `faces`, from the first, set off an explosion. */
  readonly exploded: number;
  readonly value: number;
  readonly kept: boolean;
}

/** A formula with what it came to. A pool has dice, in the order drawn, and anything else has its parts. */
export interface Rolled {
  readonly formula: Formula;
  readonly value: number;
  readonly parts: readonly Rolled[];
  readonly dice: readonly RolledDie[];
}

type Draw = (sides: number) => number;
type Unsettled = Omit<RolledDie, 'kept'>;

/** One die that was asked for, and those that its explosions add. `another` asks whether one more may be drawn. */
function drawDie(pool: Pool, draw: Draw, another: () => boolean): Unsettled[] {
  const { sides, reroll, explode } = pool;
  const replaced: number[] = [];
  let face = draw(sides);
  while (matches(reroll?.on, face) && (reroll?.name === 'rr' || replaced.length === 0) && another()) {
    replaced.push(face);
    face = draw(sides);
  }
  const faces = [face];
  while (matches(explode?.on, face) && (explode?.name !== 'xo' || faces.length === 1) && another()) {
    face = draw(sides);
    faces.push(face);
  }
  const exploded = faces.length - 1;
  if (explode?.name === '!!') return [{ replaced, faces, exploded, value: addUp(faces) }];
  return faces.map((shown, index) => ({
    replaced: index === 0 ? replaced : [],
    faces: [shown],
    exploded: Number(index < exploded),
    value: dieValue(pool, shown),
  }));
}

/** Of equal dice, the first drawn is kept. */
function settle(pool: Pool, drawn: readonly Unsettled[]): Rolled {
  const direction = keepsLowest(pool) ? 1 : -1;
  const ranked = drawn.toSorted((a, b) => direction * (a.value - b.value));
  const kept = new Set(ranked.slice(0, keptOf(pool, drawn.length)));
  const value = addUp([...kept].map((die) => score(pool, die.value)));
  return { formula: pool, value, parts: [], dice: drawn.map((die) => ({ ...die, kept: kept.has(die) })) };
}

function workOut(formula: Exclude<Formula, Pool>, parts: readonly number[]): number {
  switch (formula.kind) {
    case 'number':
      return formula.n;
    case 'sum':
      return addUp(formula.terms.map(({ sign }, index) => sign * (parts[index] as number)));
    case 'product':
      return multiply(parts);
    case 'quotient':
      return ROUNDINGS[formula.rounding](parts[0] as number, formula.by);
    case 'call':
      return CALLS[formula.name](...parts);
  }
}

/**
 * Draws the repeats in turn, pools from left to right, and each die with its rerolls and explosions before the next.
 * Every die asked for is drawn; the others share what is left of `most`.
 */
export function rollRepeats(
  expression: Expression,
  draw: Draw,
  most: number = DICE_LIMITS.drawn,
): { repeats: Rolled[]; capped: boolean } {
  let spare = most - diceAskedFor(expression);
  const another = (): boolean => --spare >= 0;
  const roll = (formula: Formula): Rolled => {
    if (formula.kind === 'pool') {
      return settle(formula, Array.from({ length: formula.count }, () => drawDie(formula, draw, another)).flat());
    }
    const parts = partsOf(formula).map(roll);
    const values = parts.map((part) => part.value);
    // Adding 0 turns -0 into 0.
    return { formula, value: workOut(formula, values) + 0, parts, dice: [] };
  };
  const repeats = Array.from({ length: expression.repeat }, () => roll(expression.sum));
  return { repeats, capped: spare < 0 };
}

/** The pools of a rolled formula, in the order drawn. */
export const rolledPools = (rolled: Rolled): (Rolled & { readonly formula: Pool })[] =>
  rolled.formula.kind === 'pool' ? [{ ...rolled, formula: rolled.formula }] : rolled.parts.flatMap(rolledPools);

/** Rolls an expression, with `draw(sides)` giving each face. */
export function rollDice(expression: Expression, draw: Draw, most?: number): DiceResult {
  const { text, repeat, test } = expression;
  const { repeats, capped } = rollRepeats(expression, draw, most);
  const sums = repeats.map(({ value }) => value);
  const totals = test ? sums.map((sum) => Number(matches(test, sum))) : sums;
  return {
    dice: text,
    faces: repeats.flatMap(rolledPools).map(({ dice }) => dice.flatMap((die) => [...die.replaced, ...die.faces])),
    total: addUp(totals),
    ...(repeat > 1 && { totals }),
    ...(test && { tested: sums }),
    ...(capped && { capped }),
  };
}
