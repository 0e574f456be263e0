import { expect } from 'vitest';
import { parseDice } from '../../../src/core/dice/notation.ts';
import { rollDice } from '../../../src/core/dice/roll.ts';

/** Rolls `text`, which must draw exactly these faces. */
export function rolled(text, faces) {
  let drawn = 0;
  const result = rollDice(parseDice(text), () => faces[drawn++]);
  expect(drawn).toBe(faces.length);
  return result;
}

/** Rolls `text` with every die on its highest face. */
export const rolledHighest = (text) => rollDice(parseDice(text), (sides) => sides);
