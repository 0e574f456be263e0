import { expect } from 'vitest';
import { storedDice } from '../../../src/core/dice/notation.ts';
import { rollDice } from '../../../src/core/dice/roll.ts';

/** Rolls stored dice, which must draw exactly these faces. */
export function rolled(text, faces) {
  let drawn = 0;
  const result = rollDice(storedDice(text), () => faces[drawn++]);
  expect(drawn).toBe(faces.length);
  return result;
}

/** Rolls stored dice with every die on its highest face. */
export const rolledHighest = (text) => rollDice(storedDice(text), (sides) => sides);

/** Dice that fall the same way for the same seed. With `high`, 499 in 500 show their highest face. */
export function seededDice(seed, high = false) {
  let state = seed + 1;
  return (sides) => {
    state = (state * 48271) % 2147483647;
    return high && state % 500 > 0 ? sides : 1 + (state % sides);
  };
}
